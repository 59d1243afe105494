package dev.precedent.cycle.bpmn;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * When a timer is due. It is written in ISO 8601: a duration, a time, or a cycle such as R3/PT4H.
 */
public final class Schedule {
  private static final Pattern CYCLE = Pattern.compile("R(\\d{0,6})/(P.*)");

  private Schedule() {}

  /**
   * When it is next due after so many firings; empty if never again.
   *
   * @throws InputException if the text is no schedule
   */
  public static Optional<Instant> next(String text, int firings, Instant now) {
    String iso = text.strip().toUpperCase(Locale.ROOT);
    Matcher cycle = CYCLE.matcher(iso);
    try {
      if (cycle.matches()) {
        Instant due = after(cycle.group(2), now);
        if (due.isAfter(now)) {
          return cycle.group(1).isEmpty() || firings < Integer.parseInt(cycle.group(1))
              ? Optional.of(due)
              : Optional.empty();
        }
        throw new InputException("a cycle needs a duration above 0.");
      }
      Instant due = iso.startsWith("P") ? after(iso, now) : at(iso);
      return firings == 0 ? Optional.of(due) : Optional.empty();
    } catch (DateTimeException | ArithmeticException e) {
      throw new InputException(
          Spelling.quote(text)
              + " is no timer. Write a duration such as PT4H, P2D or #{deadline}, a cycle such as"
              + " R3/P1D, or a time such as 2030-01-31T09:00:00Z.",
          e);
    }
  }

  private static Instant after(String duration, Instant now) {
    int time = duration.contains("T") ? duration.indexOf('T') : duration.length();
    return now.atZone(ZoneOffset.UTC)
        .plus(
            time == 1 && duration.length() > 1
                ? Period.ZERO
                : Period.parse(duration.substring(0, time)))
        .plus(
            time == duration.length()
                ? Duration.ZERO
                : Duration.parse("P" + duration.substring(time)))
        .toInstant();
  }

  private static Instant at(String time) {
    return time.matches(".*T.*(Z|[-+]\\d\\d:\\d\\d).*")
        ? ZonedDateTime.parse(time).toInstant()
        : LocalDateTime.parse(time.contains("T") ? time : time + "T00:00")
            .atZone(ZoneId.systemDefault())
            .toInstant();
  }
}
