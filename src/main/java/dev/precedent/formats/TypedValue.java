package dev.precedent.formats;

import com.fasterxml.jackson.annotation.JsonValue;

/**
 * A value as someone typed it at their own terminal. Unlike any other text, it may name a file on
 * this machine.
 */
public record TypedValue(String text) {
  @JsonValue
  @Override
  public String toString() {
    return text;
  }
}
