package dev.precedent.cli.output;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Measures and breaks text in terminal cells, where a Chinese character takes two. */
public final class Widths {
  private Widths() {}

  public static int of(String text) {
    return text.codePoints().map(Widths::of).sum();
  }

  static String cut(String text, int width) {
    return of(text) <= width ? text : text.substring(0, fitting(text, 0, width - 1)) + "…";
  }

  /** Breaks at spaces where it can. */
  static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    do {
      int end = fitting(text, start, width);
      if (end < text.length()) {
        int space = text.substring(start, end + 1).lastIndexOf(' ');
        end = space > 0 ? start + space : end;
      }
      lines.add(text.substring(start, end));
      start = end < text.length() && text.charAt(end) == ' ' ? end + 1 : end;
    } while (start < text.length());
    return lines;
  }

  /** Where the longest stretch that fits ends; it has one character at least. */
  private static int fitting(String text, int start, int width) {
    int end = start;
    int used = 0;
    while (end < text.length()) {
      used += of(text.codePointAt(end));
      if (used > width && end > start) {
        break;
      }
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }

  private static int of(int codePoint) {
    return Math.max(0, WCWidth.wcwidth(codePoint));
  }
}
