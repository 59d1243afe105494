package dev.precedent.store;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Narrows a search of JSON texts in the database, so that few rows need be parsed. */
final class LikePattern {
  /** What JSON does not escape, and both databases put into lower case alike. */
  private static final Pattern PLAIN = Pattern.compile("[a-z\\d]+");

  private LikePattern() {}

  /**
   * A narrower one, for a column that holds the text just as it is typed, but for its letter case.
   */
  static String spelling(String text) {
    return PLAIN
        .matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(run -> run.group() + "%")
        .collect(joining("", "%", ""));
  }

  /** A pattern for lower case that matches every row with some text, and perhaps others. */
  static String holding(String text) {
    return PLAIN
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .max(Comparator.comparingInt(String::length))
        .map(run -> "%" + run + "%")
        .orElse("%");
  }
}
