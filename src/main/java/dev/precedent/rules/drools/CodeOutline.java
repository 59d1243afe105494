package dev.precedent.rules.drools;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks at the outline of DRL or Java, where what stands in a string or a comment is no code. */
public final class CodeOutline {
  private static final Pattern NOT_CODE =
      Pattern.compile(
          "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'|//[^\\n]*+|/\\*(?s:.*?)\\*/");

  private CodeOutline() {}

  /** The text with its comments and the insides of its strings blank. Nothing moves. */
  public static String mask(String text) {
    return NOT_CODE
        .matcher(text)
        .replaceAll(
            found ->
                found.group().startsWith("/")
                    ? blank(found.group())
                    : '"' + " ".repeat(found.group().length() - 2) + '"');
  }

  /** The text with its comments blank. Nothing moves. */
  static String uncommented(String text) {
    return NOT_CODE
        .matcher(text)
        .replaceAll(
            found ->
                found.group().startsWith("/")
                    ? blank(found.group())
                    : Matcher.quoteReplacement(found.group()));
  }

  /** As many spaces, with the same line breaks. */
  static String blank(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = chars[i] == '\n' ? '\n' : ' ';
    }
    return new String(chars);
  }

  /** Where the bracket closes that opens at a place of a masked text; -1 if it never does. */
  static int closing(String masked, int open) {
    int depth = 0;
    for (int i = open; i < masked.length(); i++) {
      char c = masked.charAt(i);
      if (c == '(' || c == '{') {
        depth++;
      } else if ((c == ')' || c == '}') && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  /** The first place, from one on, that is not white space; the length if there is none. */
  static int next(String masked, int from) {
    int at = from;
    while (at < masked.length() && Character.isWhitespace(masked.charAt(at))) {
      at++;
    }
    return at;
  }

  /** Finds a text where it is not part of a longer name. */
  public static Pattern word(String text) {
    return Pattern.compile(
        (text.matches("(?s)[$\\p{L}\\d_].*") ? "(?<![$\\p{L}\\d_])" : "")
            + Pattern.quote(text)
            + (text.matches("(?s).*[\\p{L}\\d_]") ? "(?![\\p{L}\\d_])" : ""));
  }

  static String oneLine(String text) {
    return uncommented(text).replaceAll("\\s+", " ").strip();
  }
}
