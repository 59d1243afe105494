package dev.precedent.formats;

import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.support.Lazy;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a row of totals from a case whose first value is a word such as "total" or "average". */
final class Totals {
  private static final Pattern SUM =
      Pattern.compile(
          "(?iu)((.* |sub-?)?totals?|total .*|sum|.*summe|gesamt.*|somme|totale?|Σ|.+"
              + " result|.*ergebnis|\\*+):?( \\(.*\\))?");
  private static final Pattern SURE =
      Pattern.compile("(?iu)(grand |sub-? ?)totals?.*|zwischensumme.*|.*:");
  private static final Pattern OF_A_GROUP = Pattern.compile("(?iu).+ (total|result|ergebnis)");
  private static final Pattern STATISTIC =
      Pattern.compile(
          "(?iu)(average|avg\\.?|mean|mittelwert|median|min(imum)?|max(imum)?|sd|std\\.?("
              + " ?dev)?|count):?( \\(.*\\))?");
  private static final int LONGEST = 40;

  private final int width;

  /** The rows whose numbers are the sums or the means of those above them. */
  private final Supplier<Set<Long>> computed;

  Totals(int width, Consumer<Consumer<Row>> rows) {
    this.width = width;
    computed =
        new Lazy<>(
            () -> {
              Set<Long> found = new HashSet<>();
              Map<Integer, DoubleSummaryStatistics> all = new HashMap<>();
              Map<Integer, DoubleSummaryStatistics> group = new HashMap<>();
              rows.accept(
                  row -> {
                    if (isPlainlyTotal(row)
                        || ((isLabelled(row) || row.cell(0).isEmpty())
                            && (isComputedFrom(row, all) || isComputedFrom(row, group)))) {
                      found.add(row.number());
                      group.clear();
                    } else {
                      numbers(row)
                          .forEach(
                              (column, number) ->
                                  Stream.of(all, group)
                                      .forEach(
                                          sums ->
                                              sums.computeIfAbsent(
                                                      column, any -> new DoubleSummaryStatistics())
                                                  .accept(number)));
                    }
                  });
              return found;
            });
  }

  /** Whether its first value is a word that totals have. */
  static boolean isLabelled(Row row) {
    String label = row.first();
    return label.length() <= LONGEST
        && label.length() > 0
        && !Character.isDigit(label.charAt(label.length() - 1))
        && (SUM.matcher(label).matches() || STATISTIC.matcher(label).matches());
  }

  /** A footer is among the last rows, and has a label that no case above it has. */
  boolean isTotal(Row row, boolean footer) {
    boolean labelled = isLabelled(row);
    if (!labelled && !(footer && row.cell(0).isEmpty())) {
      return false;
    }
    boolean onlyNumbers = words(row) <= (labelled ? 1 : 0);
    return isPlainlyTotal(row)
        || (labelled
            && onlyNumbers
            && footer
            && !row.first().startsWith("*")
            && (SUM.matcher(row.first()).matches() || row.filled() < width))
        || ((onlyNumbers || (labelled && footer)) && computed.get().contains(row.number()));
  }

  /** Whether its label leaves no doubt, wherever it stands. */
  private boolean isPlainlyTotal(Row row) {
    return isLabelled(row)
        && words(row) == 1
        && (SURE.matcher(row.first()).matches()
            || (OF_A_GROUP.matcher(row.first()).matches() && row.filled() < width));
  }

  private static long words(Row row) {
    return row.cells().stream()
        .filter(
            cell ->
                !cell.isEmpty()
                    && NumberText.of(cell).isEmpty()
                    && !MissingWords.isNoMeasurement(cell))
        .distinct()
        .count();
  }

  private static boolean isComputedFrom(Row row, Map<Integer, DoubleSummaryStatistics> above) {
    boolean mean = STATISTIC.matcher(row.first()).matches();
    Map<Integer, Double> numbers = numbers(row);
    long agreeing =
        numbers.entrySet().stream()
            .filter(
                cell -> {
                  DoubleSummaryStatistics sums = above.get(cell.getKey());
                  double shown = cell.getValue();
                  return sums != null
                      && sums.getCount() > (mean ? 2 : 1)
                      && (mean
                          ? Math.abs(sums.getAverage() - shown) <= 0.002 * Math.abs(shown)
                          : Math.abs(sums.getSum() - shown) <= 1e-4 * Math.abs(shown)
                              && shown != sums.getMax());
                })
            .count();
    // A star also means "any". Under no label, a sum may be shown in another unit than its column.
    return agreeing >= (row.first().startsWith("*") ? 2 : 1)
        && (isLabelled(row) ? 1 : 2) * agreeing >= numbers.size()
        && numbers.values().stream().anyMatch(number -> number != 0);
  }

  private static Map<Integer, Double> numbers(Row row) {
    Map<Integer, Double> numbers = new HashMap<>();
    for (int column = 0; column < row.cells().size(); column++) {
      String cell = row.cell(column);
      Numbers.Readings readings = Numbers.read(cell);
      if (!readings.isNumber() && !cell.isEmpty() && !Character.isLetter(cell.charAt(0))) {
        readings = Numbers.read(NumberText.of(cell).map(NumberText::low).orElse(""));
      }
      if (readings.isNumber()) {
        numbers.put(column, readings.under(Numbers.Mark.POINT));
      }
    }
    return numbers;
  }
}
