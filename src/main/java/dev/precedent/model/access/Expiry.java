package dev.precedent.model.access;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** Reads when a token is to end. */
public final class Expiry {
  private Expiry() {}

  /**
   * From a span such as {@code 90d}, a date, which begins at midnight UTC, or a time with its
   * offset.
   */
  public static Instant parse(String typed) {
    String text = typed.strip().toUpperCase(Locale.ROOT);
    String span =
        text.replaceFirst("^(\\d{1,6}) ?D(AYS?)?$", "P$1D")
            .replaceFirst("^(\\d{1,6}) ?(H|MIN|S)$", "PT$1$2")
            .replace("MIN", "M");
    try {
      if (span.startsWith("P")) {
        return Instant.now().plus(Duration.parse(span));
      }
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeException | ArithmeticException e) {
      throw new InputException(
          "an expiry is like 90d, 12h, 30min, 2030-01-31 or 2030-01-31T18:00:00Z, not "
              + Spelling.quote(typed)
              + ".",
          e);
    }
  }
}
