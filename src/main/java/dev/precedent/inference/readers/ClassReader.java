package dev.precedent.inference.readers;

import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A solution of a few small whole numbers, which name classes. */
final class ClassReader {
  private static final int CLASSES = 10;
  private static final int CASES_PER_CLASS = 5;

  private ClassReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    if (!column.solution() || !profile.repeatsNumbers(1) || profile.elapsed > 0) {
      return Optional.empty();
    }
    List<String> values =
        profile.numerals.keySet().stream().map(Numbers::canonical).distinct().toList();
    boolean classes =
        Set.of("0", "1").containsAll(values)
            || (values.size() <= CLASSES
                && profile.repeatsNumbers(CASES_PER_CLASS)
                && values.stream().allMatch(value -> value.matches("-?\\d|10")));
    return classes
        ? Optional.of(
            CategoryReader.read(column)
                .noting(
                    column.header() + " holds a few whole numbers, taken as classes.",
                    new Remedy(Remedy.Action.ESTIMATE, column.header())))
        : Optional.empty();
  }
}
