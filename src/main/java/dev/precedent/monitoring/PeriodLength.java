package dev.precedent.monitoring;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.Stream;

/** The lengths of time by which figures are given. */
public enum PeriodLength {
  DAY,
  WEEK,
  MONTH,
  QUARTER,
  YEAR;

  /** The shortest that cuts some days into a few parts. */
  static PeriodLength suiting(LocalDate from, LocalDate to) {
    long days = ChronoUnit.DAYS.between(from, to);
    return days < 21 ? DAY : days < 140 ? WEEK : days < 740 ? MONTH : days < 2_200 ? QUARTER : YEAR;
  }

  /** That of a word, in any letter case. */
  public static PeriodLength parse(String word) {
    return Stream.of(values())
        .filter(each -> each.toString().equals(Spelling.fold(word)))
        .findAny()
        .orElseThrow(
            () ->
                new InputException(
                    "no period "
                        + Spelling.quote(word)
                        + "."
                        + Spelling.suggest(
                            word, Stream.of(values()).map(PeriodLength::toString).toList())));
  }

  /** The name of the one that holds a day, such as 2027-W05. */
  String nameOf(LocalDate day) {
    return day.format(
        DateTimeFormatter.ofPattern(
            switch (this) {
              case DAY -> "uuuu-MM-dd";
              case WEEK -> "YYYY-'W'ww";
              case MONTH -> "uuuu-MM";
              case QUARTER -> "uuuu-'Q'Q";
              case YEAR -> "uuuu";
            },
            Locale.UK));
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
