package dev.precedent.model.codecs;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people write them, and writes them in ISO 8601. */
public final class Moments {
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:^|[ t,]+(?:at )?)(\\d{1,2})(?:[:h](\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?|(?= ?[ap]))(?:"
              + " ?([ap])\\.?m\\.?)? ?(z|utc|[+-]\\d\\d:?\\d\\d)?$");
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})(?:[-/.](\\d{1,2})[-/.](\\d{1,2})|(\\d\\d)(\\d\\d))");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d{1,2})([-/.]) ?(\\d{1,2})\\2 ?(\\d{4})");
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final List<Pattern> NAMED =
      Stream.of(DAY + "[ -]?" + MONTH, MONTH + "[ -]" + DAY)
          .map(both -> Pattern.compile(WEEKDAY + both + ",?[ -]?(?<year>\\d{4})"))
          .toList();
  private static final int LONGEST = 60;
  private static final double SECONDS_A_DAY = 86_400;

  /** Which number leads in a date such as 01/02/2024. */
  public enum Order {
    DMY,
    MDY
  }

  /** What a text holds. Dates are measured in days, and times of day in hours. */
  public enum Kind {
    DATE,
    TIME,
    DATETIME;

    public String format(double position) {
      long seconds = Math.round(this == TIME ? position * 3600 : position * SECONDS_A_DAY);
      return switch (this) {
        case DATE -> LocalDate.ofEpochDay(Math.round(position)).toString();
        case TIME ->
            LocalTime.ofSecondOfDay(Math.floorMod(seconds, (long) SECONDS_A_DAY))
                .format(DateTimeFormatter.ISO_LOCAL_TIME);
        case DATETIME ->
            LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
      };
    }

    public double position(String iso) {
      return switch (this) {
        case DATE -> LocalDate.parse(iso).toEpochDay();
        case TIME -> LocalTime.parse(iso).toSecondOfDay() / 3600.0;
        case DATETIME -> LocalDateTime.parse(iso).toEpochSecond(ZoneOffset.UTC) / SECONDS_A_DAY;
      };
    }
  }

  /**
   * One way to read a text.
   *
   * @param kind what it holds
   * @param days the days since 1970, or for a time the part of the day
   */
  public record Reading(Kind kind, double days) {}

  private Moments() {}

  /** Reads a text, if it is a date or a time under this order. An offset is converted to UTC. */
  public static Optional<Reading> read(String text, Order order) {
    if (text.length() > LONGEST || text.chars().noneMatch(Character::isDigit)) {
      return Optional.empty();
    }
    String lower = Spelling.fold(text);
    Matcher clock = CLOCK.matcher(lower);
    try {
      if (!clock.find()) {
        return date(lower, order).map(date -> new Reading(Kind.DATE, date.toEpochDay()));
      }
      double part = seconds(clock) / SECONDS_A_DAY;
      return clock.start() == 0
          ? Optional.of(new Reading(Kind.TIME, part - Math.floor(part)))
          : date(lower.substring(0, clock.start()), order)
              .map(date -> new Reading(Kind.DATETIME, date.toEpochDay() + part));
    } catch (DateTimeException impossible) {
      return Optional.empty();
    }
  }

  /** The order that a text such as 31/01/2024 proves its writer to use. */
  public static Optional<Order> proves(String text) {
    boolean dayFirst = read(text, Order.DMY).isPresent();
    return dayFirst == read(text, Order.MDY).isPresent()
        ? Optional.empty()
        : Optional.of(dayFirst ? Order.DMY : Order.MDY);
  }

  /** The ISO form of a text, or a refusal. The order is asked for only where it matters. */
  public static String iso(String text, Kind kind, Supplier<Optional<Order>> order) {
    Optional<Reading> dayFirst = read(text, Order.DMY);
    Optional<Reading> monthFirst = read(text, Order.MDY);
    Optional<Reading> reading = dayFirst.or(() -> monthFirst).or(() -> serial(text));
    if (dayFirst.isPresent() && monthFirst.isPresent() && !dayFirst.equals(monthFirst)) {
      reading =
          read(
              text,
              order
                  .get()
                  .orElseThrow(
                      () ->
                          new InputException(
                                  "%s could be %s or %s. Write the year first."
                                      .formatted(
                                          Spelling.quote(text),
                                          kind.format(dayFirst.get().days),
                                          kind.format(monthFirst.get().days)))
                              .advising(Remedy.Action.DATE_ORDER)));
    }
    return reading
        .filter(
            found ->
                (found.kind == Kind.TIME) == (kind == Kind.TIME)
                    && (kind != Kind.DATE || found.days % 1 == 0))
        .map(found -> kind.format(kind == Kind.TIME ? found.days * 24 : found.days))
        .orElseThrow(
            () ->
                new InputException(
                    Spelling.quote(text)
                        + " is not a "
                        + switch (kind) {
                          case DATE ->
                              "date, such as 2024-01-31, with all four digits of its year.";
                          case TIME -> "time, such as 14:30.";
                          case DATETIME -> "date and time, such as 2024-01-31 14:30.";
                        }));
  }

  /** A spreadsheet's count of days since 1899-12-30, for the years 1927 to 2173. */
  private static Optional<Reading> serial(String text) {
    double count = Numbers.read(text).under(Numbers.Mark.POINT);
    return count >= 10_000 && count < 100_000
        ? Optional.of(new Reading(Kind.DATETIME, count + LocalDate.of(1899, 12, 30).toEpochDay()))
        : Optional.empty();
  }

  private static int seconds(Matcher clock) {
    int hour = number(clock.group(1));
    String half = clock.group(4);
    if (half != null) {
      hour =
          (int) ChronoField.CLOCK_HOUR_OF_AMPM.checkValidValue(hour) % 12
              + (half.equals("p") ? 12 : 0);
    }
    String zone = clock.group(5);
    int offset =
        zone == null || Character.isLetter(zone.charAt(0))
            ? 0
            : ZoneOffset.of(zone).getTotalSeconds();
    return LocalTime.of(hour, number(clock.group(2)), number(clock.group(3))).toSecondOfDay()
        - offset;
  }

  private static Optional<LocalDate> date(String text, Order order) {
    Matcher first = YEAR_FIRST.matcher(text);
    if (first.matches()) {
      int at = first.group(2) != null ? 2 : 4;
      return Optional.of(
          LocalDate.of(
              number(first.group(1)), number(first.group(at)), number(first.group(at + 1))));
    }
    Matcher last = YEAR_LAST.matcher(text);
    if (last.matches()) {
      // Nobody who writes dots puts the month first.
      boolean dayFirst = order == Order.DMY || last.group(2).equals(".");
      return Optional.of(
          LocalDate.of(
              number(last.group(4)),
              number(last.group(dayFirst ? 3 : 1)),
              number(last.group(dayFirst ? 1 : 3))));
    }
    return NAMED.stream()
        .map(pattern -> pattern.matcher(text))
        .filter(Matcher::matches)
        .findFirst()
        .flatMap(
            named ->
                Stream.of(Month.values())
                    .filter(
                        month ->
                            month.name().startsWith(named.group("month").toUpperCase(Locale.ROOT)))
                    .findFirst()
                    .map(
                        month ->
                            LocalDate.of(
                                number(named.group("year")), month, number(named.group("day")))));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
