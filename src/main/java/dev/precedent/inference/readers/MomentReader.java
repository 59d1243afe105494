package dev.precedent.inference.readers;

import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates and times, also as 20240315 or as a spreadsheet's count of days. */
final class MomentReader {
  private static final Pattern DATE = Pattern.compile("(.* )?(date|datum|dob|timestamp)( .*)?");

  private MomentReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    if (column.solution()) {
      return Optional.empty();
    } else if (profile.numbers > 0 && profile.measured().isEmpty()) {
      boolean counts =
          column.isNamed(DATE)
              && profile.numerals.keySet().stream()
                  .allMatch(cell -> cell.matches("[2-5]\\d{4}([.,]\\d+)?"));
      boolean months =
          profile.numerals.size() > 1
              && profile.numerals.keySet().stream()
                  .allMatch(
                      cell -> cell.matches("\\d\\d\\d?\\.(19|20)\\d\\d") && kind(cell).isPresent());
      return counts
              || months
              || profile.numerals.keySet().stream().allMatch(MomentReader::isPackedDate)
          ? Optional.of(
              new ColumnReading(
                  new Type.Moment(
                      (counts && profile.fractions) ? Moments.Kind.DATETIME : Moments.Kind.DATE,
                      null)))
          : Optional.empty();
    }
    Map<String, Moments.Kind> kinds = new HashMap<>();
    profile
        .measured()
        .forEach(
            cell ->
                CellText.pieces(cell)
                    .findFirst()
                    .flatMap(MomentReader::kind)
                    .ifPresent(kind -> kinds.put(cell, kind)));
    double moments = profile.cells(kinds::containsKey);
    // Years with their successors, as in 2011-12 and 2012-13, are no months.
    boolean seasons =
        profile.measured().stream()
            .anyMatch(cell -> cell.matches("\\d{4}-\\d\\d|\\d\\d?/\\d{4}") && kind(cell).isEmpty());
    return 2 * moments <= profile.known() || seasons
        ? Optional.empty()
        : Stream.of(Moments.Kind.DATETIME, Moments.Kind.DATE, Moments.Kind.TIME)
            .filter(kinds::containsValue)
            .findFirst()
            .map(kind -> new ColumnReading(new Type.Moment(kind, null)));
  }

  private static boolean isPackedDate(String cell) {
    return cell.matches("(19|20)\\d{6}") && kind(cell).isPresent();
  }

  private static Optional<Moments.Kind> kind(String cell) {
    return Stream.of(Moments.Order.values())
        .flatMap(order -> Moments.read(cell, order).stream())
        .findFirst()
        .map(Moments.Reading::kind);
  }
}
