package dev.precedent.inference.readers;

import dev.precedent.inference.Doubt;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.Optional;
import java.util.regex.Pattern;

/** Lengths of time, such as 36:51 or 1 h 30 min. */
final class DurationReader {
  private static final Pattern CLOCK =
      Pattern.compile("-?\\d+:[0-5]\\d(:[0-5]\\d)?([.,]\\d+)?( ?h)?");
  private static final Pattern PAST_A_DAY =
      Pattern.compile("(-|2[5-9]:|[3-9]\\d:|\\d{3}|24:(?!00(:00)?$)).*");
  private static final String PART =
      "\\d[\\d.,]* ?(w|wks?|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\\.?";
  private static final Pattern COMPOUND =
      Pattern.compile(
          "(?i)(%1$s,? ?(and )?){1,3}(%1$s|\\d+:\\d\\d(:[\\d.]+)?)|P(?=.*\\d)(\\d+[WD])?(T([\\d.]+[HMS])+)?"
              .formatted(PART));
  private static final Pattern SINGLE = Pattern.compile("(?i)" + PART + "|\\d+ ?h ?\\d\\d");
  private static final Pattern LENGTH =
      Pattern.compile(
          ".*(duration|dauer|downtime|uptime|runtime|overtime|elapsed|wait|delay|length|spent|worked|mttr|latency|stay|outage|(down|up|repair|run|running|cycle|lead|response|operating|processing|idle|setup|lap|travel|service|total|recovery|surgery|procedure|sleep)"
              + " ?time|time to ).*");
  private static final Pattern HOUR_OF_DAY =
      Pattern.compile(
          "(.* )?(time|at|start\\w*|end\\w*|begin\\w*|clock|hour|arriv\\w*|depart\\w*|onset|when|zeit|uhrzeit|admitted|opened|closed|shift|\\w+ed)("
              + " .*)?");

  private DurationReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    double clocks = profile.cells(CLOCK.asMatchPredicate());
    double compounds = profile.cells(COMPOUND.asMatchPredicate());
    if (2 * profile.elapsed > profile.known()) {
      return Optional.of(in(column.unit()));
    } else if (clocks + compounds == 0
        || 2 * (clocks + compounds + profile.cells(SINGLE.asMatchPredicate())) <= profile.known()) {
      return Optional.empty();
    }
    boolean lasts =
        compounds > 0
            || column.solution()
            || column.isNamed(LENGTH)
            || column.unit().matches("(?i)(mm?|min):(ss?|sec)")
            || profile.cells(
                    cell -> CLOCK.matcher(cell).matches() && PAST_A_DAY.matcher(cell).matches())
                > 0;
    if (lasts) {
      return column.solution()
              && compounds == 0
              && column.isNamed(HOUR_OF_DAY)
              && !column.isNamed(LENGTH)
              && profile.cells(PAST_A_DAY.asMatchPredicate()) == 0
          ? Optional.empty()
          : Optional.of(clocks == 0 ? in(column.unit()) : withClocks(column));
    }
    boolean early = 2 * profile.cells(cell -> cell.matches("0?[0-4]:.*")) > clocks;
    return early && !column.isNamed(HOUR_OF_DAY)
        ? Optional.of(
            in(column.unit())
                .doubting(
                    column,
                    "Most are under five hours, so they are taken as lengths of time.",
                    new Doubt.Choice("duration", "they are lengths of time"),
                    new Doubt.Choice("time", "they are times of day"),
                    new Doubt.Choice("category", "they are labels")))
        : Optional.empty();
  }

  static ColumnReading in(String unit) {
    return new ColumnReading(new Type.Numeric(TypeName.DURATION, null)).in(unit);
  }

  private static ColumnReading withClocks(FileColumn column) {
    Optional<String> open =
        column.profile().measured().stream()
            .filter(cell -> cell.matches("\\d+:\\d\\d"))
            .findFirst();
    if (open.isPresent() && column.unit().matches("(?i)s|secs?|seconds?|mins?|minutes?")) {
      throw new InputException(
          "the column "
              + Spelling.quote(column.header())
              + " has "
              + Spelling.quote(open.get())
              + ", which could be hours and minutes or minutes and seconds. Give its header the"
              + " unit [h:mm] or [mm:ss].");
    }
    return open.isEmpty() || column.unit().contains(":")
        ? in(column.unit())
        : in(column.unit())
            .noting(
                "In "
                    + column.header()
                    + ", "
                    + Spelling.quote(open.get())
                    + " is taken as hours and minutes. For minutes and seconds, end its header in"
                    + " [mm:ss].");
  }
}
