package dev.precedent.formats;

import dev.precedent.model.Numbers;
import java.util.regex.Pattern;

/** The apostrophe that keeps a spreadsheet from running a cell's text as a formula. */
final class FormulaGuard {
  private static final Pattern RISKY = Pattern.compile("'*[=+\\-@\uFF1D\uFF0B\uFF0D\uFF20]");

  private FormulaGuard() {}

  static String add(String text) {
    return RISKY.matcher(text).lookingAt() && !Numbers.read(text).isNumber() ? "'" + text : text;
  }

  static String remove(String cell) {
    return cell.startsWith("'") && RISKY.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }
}
