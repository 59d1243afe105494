package dev.precedent.model.codecs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people write them, and writes them in ISO 8601. */
public final class Moments {
  /**
   * What stands between a date and its time. A bare colon, dash or slash does so only after a year.
   */
  private static final String MARK =
      "(?:[ t,;_@/–-]{0,5}[ t,;_@](?:(?:at|um|à)"
          + " )?|(?<=\\d{4}):|(?<=\\d{4}|\\.\\d\\d)[-/](?=\\d\\d?:))";

  /** After a date, a time may have points or dashes for colons, or nothing between its parts. */
  private static final String BEFORE_MINUTES =
      "(?:[:h]|(?<=\\d[ t_,-]{1,3}\\d\\d?)[.-](?=\\d\\d(?:[.-]\\d\\d)?(?: ?[a-z]+)?$))";

  private static final String TIME =
      "(?:(?<hour>\\d{1,2})(?:"
          + BEFORE_MINUTES
          + "(?<minute>\\d\\d)(?:[:.-](?<second>\\d\\d)(?:[.,]\\d+)?)??|(?= ?[ap]))"
          + "|(?<=\\d[t_]|\\d{8} )(?<packed>\\d{4}(?:\\d\\d)?))";
  private static final String ZONE =
      " ?(?:z|utc|gmt)?(?<offset>[+-]\\d\\d:?\\d\\d|(?<=:\\d\\d:\\d\\d|\\.\\d{1,9})[+-]\\d\\d)?";
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:^|"
              + MARK
              + ")"
              + TIME
              + "(?: ?(?<half>[ap])\\.?m\\.?| uhr| ?h| ?hrs)?"
              + ZONE
              + "$");

  private static final Pattern TIME_FIRST =
      Pattern.compile("(\\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[ap]m)?)(?:,| -| on)? (\\w.*\\d\\d)");
  private static final int LONGEST = 60;
  private static final double SECONDS_A_DAY = 86_400;

  /** Which number leads in a date such as 01/02/2024. */
  public enum Order {
    DMY,
    MDY,
    /** Only where the year has two digits. */
    YMD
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
    String folded = Spelling.fold(text);
    Matcher turned = TIME_FIRST.matcher(folded);
    String lower = turned.matches() ? turned.group(2) + " " + turned.group(1) : folded;
    try {
      Optional<LocalDate> alone = Dates.read(lower, order);
      Matcher clock = CLOCK.matcher(lower);
      if (alone.isPresent() || !clock.find()) {
        return alone.map(date -> new Reading(Kind.DATE, date.toEpochDay()));
      }
      double part = seconds(clock) / SECONDS_A_DAY;
      return clock.start() == 0
          ? Optional.of(new Reading(Kind.TIME, part - Math.floor(part)))
          : Dates.read(lower.substring(0, clock.start()), order)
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
    Optional<Reading> reading =
        Dates.hasOpenOrder(text)
            ? inOrder(text, kind, order)
            : read(text, Order.DMY).or(() -> serial(text));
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
                          case DATE -> "date, such as 2024-01-31.";
                          case TIME -> "time, such as 14:30.";
                          case DATETIME -> "date and time, such as 2024-01-31 14:30.";
                        }));
  }

  private static Optional<Reading> inOrder(
      String text, Kind kind, Supplier<Optional<Order>> order) {
    List<Reading> possible =
        Stream.of(Order.values())
            .filter(each -> each != Order.YMD || Dates.mayBeginWithYear(text))
            .flatMap(each -> read(text, each).stream())
            .distinct()
            .toList();
    if (possible.size() < 2 && read(text, Order.YMD).isEmpty()) {
      return possible.stream().findFirst();
    }
    Optional<Reading> told = order.get().flatMap(each -> read(text, each));
    if (told.isEmpty() && possible.size() > 1) {
      throw new InputException(
              "%s could be %s. Write it as one of those."
                  .formatted(
                      Spelling.quote(text),
                      possible.stream()
                          .map(each -> kind.format(each.days))
                          .collect(joining(" or "))))
          .advising(Remedy.Action.DATE_ORDER);
    }
    return told.or(() -> possible.stream().findFirst());
  }

  /** A spreadsheet's count of days since 1899-12-30, for the years 1927 to 2173. */
  private static Optional<Reading> serial(String text) {
    double count = Numbers.read(text).under(Numbers.Mark.POINT);
    return count >= 10_000 && count < 100_000
        ? Optional.of(new Reading(Kind.DATETIME, count + LocalDate.of(1899, 12, 30).toEpochDay()))
        : Optional.empty();
  }

  private static int seconds(Matcher clock) {
    String packed = requireNonNullElse(clock.group("packed"), "");
    int hour = number(packed.isEmpty() ? clock.group("hour") : packed.substring(0, 2));
    if (clock.group().matches(".*(?<![\\d:])24:00(:00)?")) {
      return (int) SECONDS_A_DAY;
    }
    String half = clock.group("half");
    if (half != null) {
      hour =
          (int) ChronoField.CLOCK_HOUR_OF_AMPM.checkValidValue(hour) % 12
              + (half.equals("p") ? 12 : 0);
    }
    String offset = clock.group("offset");
    return LocalTime.of(
                hour,
                number(packed.isEmpty() ? clock.group("minute") : packed.substring(2, 4)),
                number(packed.length() < 6 ? clock.group("second") : packed.substring(4)))
            .toSecondOfDay()
        - (offset == null ? 0 : ZoneOffset.of(offset).getTotalSeconds());
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
