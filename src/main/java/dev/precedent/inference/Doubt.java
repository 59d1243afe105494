package dev.precedent.inference;

import java.util.List;

/**
 * A column that could be read in another way.
 *
 * @param column its header
 * @param message how it is read, and why that is a guess
 * @param choices the ways to read it, of which the first is the one taken
 */
public record Doubt(String column, String message, List<Choice> choices) {
  /**
   * One way to read a column.
   *
   * @param type what {@link InitOptions#withType} takes for it
   * @param meaning when that is right, as in "they are amounts"
   */
  public record Choice(String type, String meaning) {}
}
