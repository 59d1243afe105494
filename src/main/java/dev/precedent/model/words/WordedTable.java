package dev.precedent.model.words;

import java.util.List;
import java.util.stream.Stream;

/**
 * Figures in words, for a terminal and a page alike.
 *
 * @param headings one that ends in a space is that of a column of numbers
 */
public record WordedTable(String title, List<String> headings, List<List<String>> rows) {
  public static WordedTable of(String title, List<String> headings, Stream<List<String>> rows) {
    return new WordedTable(title, headings, rows.toList());
  }
}
