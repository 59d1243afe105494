package dev.precedent.formats.xlsx;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Units;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;

/** Gives a cell's number itself rather than its rounded display, and a date in ISO 8601. */
final class NumberFormats extends DataFormatter {
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|\\\\(.)");
  private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
  private static final Pattern CURRENCY =
      Pattern.compile("(?:\\[\\$|^[^\\[]*?)(\\p{Sc}|USD|EUR|GBP|CHF)");
  private static final Pattern DECORATION = Pattern.compile("\\[[^\\]]*]|[_*].");

  /** A time that is shown without its date, and is so many days long, has one all the same. */
  private static final int DATED_FROM = 10_000;

  private final boolean from1904;
  private final Map<String, Format> formats = new HashMap<>();
  private XlsxRow.Holds holds = XlsxRow.Holds.TEXT;

  /**
   * What a format says of its numbers.
   *
   * @param code its first section, without its texts and colours
   * @param unit a text of it that is a unit, or empty
   */
  private record Format(String code, String unit, boolean elapsed) {
    static Format of(String pattern) {
      String code = QUOTED.matcher(pattern).replaceAll("").split(";", -1)[0];
      String text =
          QUOTED
              .matcher(pattern.split(";", -1)[0])
              .results()
              .map(found -> requireNonNullElse(found.group(1), found.group(2)))
              .collect(joining())
              .strip();
      Matcher currency = CURRENCY.matcher(pattern);
      return new Format(
          DECORATION.matcher(code).replaceAll("").toLowerCase(Locale.ROOT),
          Units.isKnown(text) && !(text.matches("(?i)[km]|mm") && code.contains("0,"))
              ? text
              : currency.find() ? currency.group(1) : "",
          ELAPSED.matcher(code).find());
    }

    /** Whether it shows a time of day, or a count of days and a time, and no month. */
    boolean isClock() {
      return code.matches("[^y]*[hs][^y]*") && !code.matches(".*(mmm|d\\W?m|m\\W?d).*");
    }
  }

  NumberFormats(boolean from1904) {
    this.from1904 = from1904;
  }

  /** What the cell that was just read holds. */
  XlsxRow.Holds take() {
    XlsxRow.Holds last = holds;
    holds = XlsxRow.Holds.TEXT;
    return last;
  }

  @Override
  public String formatRawCellContents(double value, int index, String pattern) {
    Format format = formats.computeIfAbsent(pattern, Format::of);
    boolean dated = DateUtil.isADateFormat(index, pattern);
    if (format.code.contains("%")) {
      return Numbers.unambiguous(BigDecimal.valueOf(value).movePointRight(2).doubleValue()) + "%";
    } else if (format.elapsed
        || (format.isClock()
            && value < DATED_FROM
            && (value >= 1
                || value < 0
                || format.code.contains("d")
                || !format.code.contains("h")))) {
      holds = XlsxRow.Holds.HOURS;
      return Numbers.unambiguous(Math.round(value * 86_400_000) / 3_600_000.0);
    } else if (dated && DateUtil.isValidExcelDate(value)) {
      LocalDateTime time = DateUtil.getLocalDateTime(value, from1904, true);
      return (value < 1 ? time.toLocalTime() : value % 1 == 0 ? time.toLocalDate() : time)
          .toString();
    } else if (format.code.matches("00[0 -]*|000+\\.0+")
        && BigDecimal.valueOf(value).stripTrailingZeros().scale()
            <= StringUtils.substringAfter(format.code, ".").length()) {
      return super.formatRawCellContents(value, index, pattern); // a code, such as 01234
    }
    holds = XlsxRow.Holds.NUMBER;
    // Each comma after the digits shows thousands, and the unit is that of what is shown.
    int thousands =
        format.unit.isEmpty() ? 0 : format.code.strip().replaceFirst(".*?(,*)$", "$1").length();
    return (Numbers.unambiguous(
                BigDecimal.valueOf(value).movePointLeft(3 * thousands).doubleValue())
            + " "
            + format.unit)
        .strip();
  }
}
