package dev.precedent.model.codecs;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads the date within a moment. */
public final class Dates {
  /** A year of two digits lies at most so far ahead. */
  private static final int YEARS_AHEAD = 10;

  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})(?:[-/.年] ?(\\d{1,2})[-/.月] ?(\\d{1,2})[.日]?|(\\d\\d)(\\d\\d))");
  private static final Pattern THREE_NUMBERS =
      Pattern.compile("(\\d{1,2})([-/.]) ?(\\d{1,2})\\2 ?(\\d{4}|\\d\\d)");
  private static final Pattern OPEN_ORDER =
      Pattern.compile("(?<![\\d/.-])\\d\\d?([-/.]) ?\\d\\d?\\1 ?\\d\\d");
  private static final Pattern SHORT_WITH_DASHES =
      Pattern.compile("(?<![\\d/.-])(\\d\\d)-\\d\\d-(\\d\\d)(?!\\d)");
  private static final Pattern WEEKDAY =
      Pattern.compile("^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|er|\\.)?";
  private static final String MONTH = "(?<month>\\p{L}{3,10})\\.?";
  private static final String GAP = "(?: de | of |[ /.-])";
  private static final List<Pattern> NAMED =
      Stream.of(
              DAY + GAP + "?" + MONTH + ",?" + GAP + "?'?(?<year>\\d{4}|\\d\\d)",
              MONTH + "[ /-]" + DAY + "(?:,? |[,/-])'?(?<year>\\d{4}|\\d\\d)",
              "(?<year>\\d{4})[ /-]" + MONTH + "[ /-]" + DAY,
              "(?<day>)" + MONTH + ",?[ /-](?<year>\\d{4})",
              "(?<day>)(?<month>0?\\d\\d?)[/.](?<year>(?:19|20)\\d\\d)",
              "(?<day>)(?<year>(?:19|20)\\d\\d)-(?<month>\\d\\d)")
          .map(Pattern::compile)
          .toList();
  private static final List<String> LANGUAGES = List.of("en", "de", "fr", "es", "it", "nl", "pt");
  private static final Map<String, List<String>> MONTHS = new ConcurrentHashMap<>();

  private Dates() {}

  /** The first and the last number of a date such as 24-03-13, either of which may be its year. */
  public static Optional<List<String>> outerNumbers(String text) {
    return SHORT_WITH_DASHES
        .matcher(text)
        .results()
        .findFirst()
        .map(found -> List.of(found.group(1), found.group(2)));
  }

  static boolean mayBeginWithYear(String text) {
    return SHORT_WITH_DASHES.matcher(text).find();
  }

  static boolean hasOpenOrder(String text) {
    return OPEN_ORDER.matcher(text).find();
  }

  /**
   * Reads a text in lower case. A month alone is its first day.
   *
   * @throws DateTimeException if there is no such day
   */
  static Optional<LocalDate> read(String dated, Moments.Order order) {
    String text = WEEKDAY.matcher(dated).replaceFirst("");
    Matcher first = YEAR_FIRST.matcher(text);
    if (first.matches()) {
      int at = first.group(2) != null ? 2 : 4;
      return Optional.of(
          date(first.group(1), Integer.parseInt(first.group(at)), first.group(at + 1)));
    }
    Matcher three = THREE_NUMBERS.matcher(text);
    if (!three.matches()) {
      return NAMED.stream()
          .map(pattern -> pattern.matcher(text))
          .filter(Matcher::matches)
          .findFirst()
          .flatMap(
              named ->
                  month(named.group("month"))
                      .map(month -> date(named.group("year"), month, named.group("day"))));
    } else if (order == Moments.Order.YMD) {
      return three.group(1).length() == 2 && three.group(4).length() == 2
          ? Optional.of(date(three.group(1), Integer.parseInt(three.group(3)), three.group(4)))
          : Optional.empty();
    }
    // Nobody who writes dots puts the month first.
    boolean dayFirst = order == Moments.Order.DMY || three.group(2).equals(".");
    return Optional.of(
        date(
            three.group(4),
            Integer.parseInt(three.group(dayFirst ? 3 : 1)),
            three.group(dayFirst ? 1 : 3)));
  }

  private static LocalDate date(String year, int month, String day) {
    int number = Integer.parseInt(year);
    if (year.length() == 2) {
      int latest = Year.now(ZoneOffset.UTC).getValue() + YEARS_AHEAD;
      number = latest - Math.floorMod(latest - number, 100);
    }
    return LocalDate.of(number, month, day.isEmpty() ? 1 : Integer.parseInt(day));
  }

  private static Optional<Integer> month(String word) {
    if (Character.isDigit(word.charAt(0))) {
      return Optional.of(Integer.parseInt(word));
    }
    String start = plain(word.equals("mrz") || word.equals("mrt") ? "mar" : word);
    for (String language : LANGUAGES) {
      List<String> names = MONTHS.computeIfAbsent(language, Dates::months);
      List<String> fitting = names.stream().filter(name -> name.startsWith(start)).toList();
      if (fitting.size() == 1) {
        return Optional.of(names.indexOf(fitting.get(0)) + 1);
      }
    }
    return Optional.empty();
  }

  private static List<String> months(String language) {
    return Stream.of(Month.values())
        .map(
            month ->
                plain(
                    language.equals("en")
                        ? month.name()
                        : month.getDisplayName(TextStyle.FULL, Locale.forLanguageTag(language))))
        .toList();
  }

  private static String plain(String word) {
    return StringUtils.stripAccents(word.toLowerCase(Locale.ROOT));
  }
}
