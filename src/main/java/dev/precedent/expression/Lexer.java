package dev.precedent.expression;

import dev.precedent.model.InputException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of a formula, read one at a time. */
final class Lexer {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d(?:T[\\d:]+)?|\\d\\d?:\\d\\d(?::\\d\\d)?|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?|\\p{L}[\\p{L}\\d_]*|\"[^\"]*\"|'[^']*'|[<>=!]=|&&|\\*\\*|\\|\\||\\S");
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("&&", "and"),
          Map.entry("||", "or"),
          Map.entry("!", "not"),
          Map.entry("=", "=="),
          Map.entry("≤", "<="),
          Map.entry("≥", ">="),
          Map.entry("≠", "!="),
          Map.entry("×", "*"),
          Map.entry("·", "*"),
          Map.entry("−", "-"),
          Map.entry("**", "^"),
          Map.entry("AND", "and"),
          Map.entry("OR", "or"),
          Map.entry("NOT", "not"),
          Map.entry("IN", "in"),
          Map.entry("IF", "if"),
          Map.entry("THEN", "then"));

  private final Matcher matcher;
  private final int length;
  private String current = "";
  private int position;

  Lexer(String text) {
    matcher = TOKEN.matcher(text);
    length = text.length();
    take();
  }

  /** The next token, or the empty string at the end. */
  String peek() {
    return current;
  }

  /** Where the next token starts, counted from 1. */
  int position() {
    return position;
  }

  String take() {
    String taken = current;
    boolean found = matcher.find();
    current = found ? SYNONYMS.getOrDefault(matcher.group(), matcher.group()) : "";
    position = (found ? matcher.start() : length) + 1;
    return taken;
  }

  boolean skip(String token) {
    boolean found = current.equals(token);
    if (found) {
      take();
    }
    return found;
  }

  void expect(String token) {
    if (!skip(token)) {
      throw fault(position, "expected \"" + token + "\".");
    }
  }

  static InputException fault(int position, String message) {
    return new InputException("at position " + position + ": " + message);
  }
}
