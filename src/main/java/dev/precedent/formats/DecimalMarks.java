package dev.precedent.formats;

import dev.precedent.model.Attribute;
import dev.precedent.model.Numbers;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Settles a number such as 1,234 from the others in its column, or else in its file. */
final class DecimalMarks {
  private final Sheet sheet;
  private final ReadOptions options;
  private final Map<Integer, Attribute> columns;
  private final Map<Integer, Set<Numbers.Mark>> proven = new HashMap<>();
  private final Set<Numbers.Mark> provenInFile = EnumSet.noneOf(Numbers.Mark.class);
  private boolean surveyed;

  DecimalMarks(Sheet sheet, ReadOptions options, Map<Integer, Attribute> columns) {
    this.sheet = sheet;
    this.options = options;
    this.columns = columns;
  }

  Optional<Numbers.Mark> of(int column, String ambiguous) {
    if (options.decimal() != null) {
      return Optional.of(options.decimal());
    }
    if (!surveyed && sheet.notation() != Sheet.Notation.TYPED) {
      survey();
    }
    Set<Numbers.Mark> marks = proven.getOrDefault(column, provenInFile);
    if (marks.isEmpty() && sheet.notation() != Sheet.Notation.OPEN) {
      return Cells.Marks.POINT.of(ambiguous);
    }
    return marks.size() == 1 ? marks.stream().findAny() : Optional.empty();
  }

  private void survey() {
    surveyed = true;
    sheet.forEach(
        row ->
            columns.forEach(
                (column, attribute) -> {
                  if (attribute.isNumber()) {
                    Numbers.read(Cells.withoutUnit(row.cell(column), attribute.unit()))
                        .proves()
                        .ifPresent(
                            mark ->
                                proven
                                    .computeIfAbsent(
                                        column, key -> EnumSet.noneOf(Numbers.Mark.class))
                                    .add(mark));
                  }
                }));
    proven.values().forEach(provenInFile::addAll);
  }
}
