package dev.precedent.formats;

import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.ContentType;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Settles a cell such as 1,234 or 01/02/2024 from the others in its column, or else in its file.
 */
final class ColumnConventions {
  private final Sheet sheet;
  private final ReadOptions options;
  private final FileSettings usual;
  private final Map<Integer, Attribute> columns;
  private final Map<Integer, Set<Numbers.Mark>> marks = new HashMap<>();
  private final Map<Integer, Set<Moments.Order>> orders = new HashMap<>();
  private boolean surveyed;

  /** The key for what the whole file proves. */
  private static final int FILE = -1;

  ColumnConventions(
      Sheet sheet, ReadOptions options, FileSettings usual, Map<Integer, Attribute> columns) {
    this.sheet = sheet;
    this.options = options;
    this.usual = usual;
    this.columns = columns;
  }

  Conventions of(int column) {
    return new Conventions() {
      @Override
      public Optional<Numbers.Mark> mark(String ambiguous) {
        if (options.decimal() != null) {
          return Optional.of(options.decimal());
        }
        Set<Numbers.Mark> proven =
            sheet.notation() == Sheet.Notation.TYPED ? Set.of() : proven(marks, column);
        if (proven.isEmpty()
            && usual.decimal() != null
            && (sheet.notation() == Sheet.Notation.OPEN || ambiguous.contains(","))) {
          return Optional.of(usual.decimal());
        }
        return proven.isEmpty() && sheet.notation() != Sheet.Notation.OPEN
            ? PLAIN.mark(ambiguous)
            : sole(proven);
      }

      @Override
      public Optional<Moments.Order> order() {
        return Optional.ofNullable(options.dates())
            .or(() -> sole(proven(orders, column)))
            .or(
                () ->
                    proven(orders, column).isEmpty()
                        ? Optional.ofNullable(usual.dates())
                        : Optional.empty());
      }
    };
  }

  private <T> Set<T> proven(Map<Integer, Set<T>> evidence, int column) {
    if (!surveyed) {
      surveyed = true;
      sheet.forEach(
          row -> columns.forEach((each, attribute) -> note(each, attribute, row.cell(each))));
    }
    return evidence.getOrDefault(column, evidence.getOrDefault(FILE, Set.of()));
  }

  private void note(int column, Attribute attribute, String cell) {
    if (attribute.isNumber()) {
      Stream.concat(
              Stream.of(CellText.withoutUnit(cell, attribute.unit())),
              Kind.of(attribute.type()).numerals(cell))
          .forEach(
              numeral ->
                  Numbers.read(numeral).proves().ifPresent(mark -> note(marks, column, mark)));
    } else if (attribute.type() instanceof ContentType.Sequential && cell.contains(";")) {
      NumberList.numerals(cell)
          .forEach(
              numeral ->
                  Numbers.read(numeral).proves().ifPresent(mark -> note(marks, column, mark)));
    } else if (attribute.type() instanceof Type.Moment) {
      CellText.ends(cell)
          .forEach(end -> Moments.proves(end).ifPresent(order -> note(orders, column, order)));
    }
  }

  private static <T extends Enum<T>> void note(Map<Integer, Set<T>> evidence, int column, T habit) {
    evidence.computeIfAbsent(column, key -> EnumSet.of(habit)).add(habit);
    evidence.computeIfAbsent(FILE, key -> EnumSet.of(habit)).add(habit);
  }

  private static <T> Optional<T> sole(Set<T> conventions) {
    return conventions.size() == 1 ? conventions.stream().findAny() : Optional.empty();
  }
}
