package dev.precedent.model.codecs;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.time.LocalDate;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the date of a decision, or one that a rule or a constant names. */
public final class Days {
  private Days() {}

  /** ISO 8601, or with the month's name in English as Drools has it: 4-Sep-2027. */
  public static LocalDate parse(String text) {
    try {
      return LocalDate.parse(
          text.strip(),
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern("[uuuu-MM-dd][d-MMM-uuuu]")
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT));
    } catch (DateTimeParseException e) {
      throw new InputException(Spelling.quote(text) + " is no date. Write one like 2027-09-04.", e);
    }
  }

  /** The same; null for a blank text. */
  public static @Nullable LocalDate parseIfGiven(String text) {
    return text.isBlank() ? null : parse(text);
  }

  /** Refuses a span that ends before it begins. Either end may be open. */
  public static void requireInOrder(@Nullable LocalDate from, @Nullable LocalDate to) {
    if (Stream.of(from, to)
        .anyMatch(day -> day != null && (day.getYear() < 1 || day.getYear() > 9999))) {
      throw new InputException("a day must be in the years 1 to 9999.");
    } else if (from != null && to != null && from.isAfter(to)) {
      throw new InputException("the first day, " + from + ", is after the last, " + to + ".");
    }
  }
}
