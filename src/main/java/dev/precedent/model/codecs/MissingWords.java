package dev.precedent.model.codecs;

import java.util.regex.Pattern;

/** The words that people and their programs write where a value is missing. */
public final class MissingWords {
  private static final int LONGEST = 20;

  /** Nan and Null may be names, and so letter case counts for the short ones. */
  private static final Pattern NEVER_A_VALUE =
      Pattern.compile(
          "NaN|nan|NAN|NaT|null|NULL|\\\\N|(?i:<na>|[(<\\[](null|blank|empty|missing)[)>\\]]|n\\."
              + " ?a\\.?|k\\. ?a\\.?|not (available|recorded)|no"
              + " data|#n/a|#nv|#(div/0|value|ref|num|null|spill|calc|wert|bezug|zahl)!|#name\\?|err:5\\d\\d|#{3,})");

  private static final Pattern NO_MEASUREMENT =
      Pattern.compile(
          "(?i)[-–—_]{1,3}|[./]|\\?+|n/[adkr]|n\\.?"
              + " ?d\\.?|nan|null|none|missing|unk|unknown|undefined|empty|blank|pending|tbd|qns|tnp|ha?emolyz?s?ed|clotted|cancell?ed|0+([-./]0+){2}("
              + " 0+(:0+)+)?|not (done|known|measured|applicable|tested|taken|given|specified)");

  private static final Pattern BELOW_DETECTION =
      Pattern.compile(
          "(?i)< ?(l?lo[dq]|m?dl|rl)|neg|negative|bdl|blq|bql|not"
              + " detect(ed|able)|undetect(ed|able)");

  private MissingWords() {}

  /** Whether it is one that nobody means as a value, even of a text: NULL, n.a. or #DIV/0!. */
  public static boolean isNeverAValue(String cell) {
    return cell.length() <= LONGEST
        && "NnKk<([#\\Ee".indexOf(cell.isEmpty() ? ' ' : cell.charAt(0)) >= 0
        && NEVER_A_VALUE.matcher(cell).matches();
  }

  /**
   * Whether it means missing among numbers, dates or grades. In a category, "none" or "-" is a
   * value.
   */
  public static boolean isNoMeasurement(String cell) {
    return cell.length() <= LONGEST
        && !cell.isEmpty()
        && (cell.startsWith("00") || !Character.isDigit(cell.charAt(cell.length() - 1)))
        && (NO_MEASUREMENT.matcher(cell).matches() || isNeverAValue(cell));
  }

  /** Whether it says that there was too little to measure, and not how little that is. */
  public static boolean isBelowDetection(String cell) {
    return BELOW_DETECTION.matcher(cell).matches();
  }
}
