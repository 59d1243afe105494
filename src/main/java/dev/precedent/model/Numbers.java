package dev.precedent.model;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads numbers as people write them, and writes them the same way in every locale. */
public final class Numbers {
  private static final int LONGEST = 400;
  private static final Pattern POINT = pattern("\\.", ",");
  private static final Pattern COMMA = pattern(",", "\\.");
  private static final MathContext SHOWN = new MathContext(4);

  /** The decimal mark of a column, which decides what 1,234 and 1.234 mean. */
  public enum Mark {
    POINT,
    COMMA
  }

  /**
   * What a text means under each decimal mark; NaN where it is no number under that mark.
   *
   * @param point the value if the decimal mark is a point
   * @param comma the value if the decimal mark is a comma
   */
  public record Readings(double point, double comma) {
    public boolean isNumber() {
      return !Double.isNaN(point) || !Double.isNaN(comma);
    }

    public boolean isAmbiguous() {
      return !Double.isNaN(point) && !Double.isNaN(comma) && point != comma;
    }

    /** The mark that this text proves its writer to use, if it proves one. */
    public Optional<Mark> proves() {
      return Double.isNaN(point) == Double.isNaN(comma)
          ? Optional.empty()
          : Optional.of(Double.isNaN(comma) ? Mark.POINT : Mark.COMMA);
    }

    /** The value under this mark, or under the other when only that gives a number. */
    public double under(Mark mark) {
      return Double.isNaN(comma) || (mark == Mark.POINT && !Double.isNaN(point)) ? point : comma;
    }
  }

  private Numbers() {}

  /** Reads a text under both decimal marks. */
  public static Readings read(String text) {
    int digits = 0;
    int point = -1;
    int length = text.length();
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c == '.' && point < 0) {
        point = i;
      } else if (c != '-' || i > 0) {
        return Character.isLetter(text.charAt(0))
            ? new Readings(Double.NaN, Double.NaN)
            : match(text);
      }
    }
    // Nearly every cell is plain digits, and spared the patterns.
    if (digits == 0 || length > 40) {
      return match(text);
    }
    double value = NumberInput.parseDouble(text, true);
    int first = text.charAt(0) == '-' ? 1 : 0;
    boolean grouped =
        length - point == 4 && point > first && point <= first + 3 && text.charAt(first) != '0';
    return new Readings(value, point < 0 ? value : grouped ? Math.rint(value * 1000) : Double.NaN);
  }

  /** The shortest text that reads back as exactly this number. */
  public static String exact(double number) {
    BigDecimal decimal = BigDecimal.valueOf(number).stripTrailingZeros();
    return Math.abs(decimal.scale()) > 20 ? decimal.toString() : decimal.toPlainString();
  }

  /** Like {@link #exact}, but never open to two readings: 1.234 is written 1.2340. */
  public static String unambiguous(double number) {
    String text = exact(number);
    return read(text).isAmbiguous() ? text + "0" : text;
  }

  /** A number cut to so many significant digits. */
  public static double significant(double number, int digits) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).round(new MathContext(digits)).doubleValue()
        : number;
  }

  /** The number for a person to read: four significant digits, or all before the point. */
  public static String rounded(double number) {
    BigDecimal decimal = BigDecimal.valueOf(number);
    return exact(
        (Math.abs(number) >= 1000
                ? decimal.setScale(1, RoundingMode.HALF_UP)
                : decimal.round(SHOWN))
            .doubleValue());
  }

  /** A fraction as a percentage with one decimal. */
  public static String percent(double fraction) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * fraction);
  }

  /** One spelling for 1, 1.0 and 1e0; a code such as 007, and any other text, stays as it is. */
  public static String canonical(String text) {
    Readings readings = read(text);
    double value = readings.under(Mark.POINT);
    return !readings.isNumber() || isCode(text) || Math.abs(value) >= 1e15 ? text : exact(value);
  }

  /** Whether a leading zero shows the digits to be a label rather than an amount. */
  public static boolean isCode(String text) {
    return text.length() > 1 && text.charAt(0) == '0' && Character.isDigit(text.charAt(1));
  }

  private static Readings match(String text) {
    if (text.length() > LONGEST) {
      return new Readings(Double.NaN, Double.NaN);
    }
    // NFKC would turn a superscript into a digit, and 10² into 102.
    boolean wide = text.chars().anyMatch(c -> c >= '\uFF0B' && c <= '\uFF19');
    String plain =
        (wide ? Normalizer.normalize(text, Normalizer.Form.NFKC) : text).replace('\u2212', '-');
    return new Readings(parse(POINT, plain, '.', ','), parse(COMMA, plain, ',', '.'));
  }

  private static double parse(Pattern pattern, String text, char mark, char group) {
    if (!pattern.matcher(text).matches()) {
      return Double.NaN;
    }
    StringBuilder digits = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != group && " '\u2019".indexOf(c) < 0) {
        digits.append(c == mark ? '.' : c);
      }
    }
    double value = Double.parseDouble(digits.toString());
    return Double.isFinite(value) ? value : Double.NaN;
  }

  private static Pattern pattern(String mark, String group) {
    String lakhs = "[1-9]\\d?(?:,\\d\\d)+,\\d{3}";
    String grouped =
        "(?:[1-9]\\d{0,2}(?:[ '\u2019"
            + group
            + "]\\d{3})+"
            + (group.equals(",") ? "|" + lakhs : "")
            + ")(?:"
            + mark
            + "\\d*)?";
    String plain = "(?:\\d+(?:" + mark + "\\d*)?|" + mark + "\\d+)(?:[eE][+-]?\\d+)?";
    return Pattern.compile("[+-]?(?:" + plain + "|" + grouped + ")");
  }
}
