package dev.precedent.formats;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.support.Lazy;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Settles a cell such as 1,234 or 01/02/2024 from the others in its column, or else in its file.
 */
final class ColumnConventions {
  private final Sheet sheet;
  private final ReadOptions options;
  private final FileSettings usual;
  private final Columns columns;

  /** It takes a pass over the file, which most files are spared. */
  private final Supplier<Survey> survey = new Lazy<>(this::survey);

  private record Survey(
      Map<Integer, ColumnSurvey> columns, Set<Numbers.Mark> marks, Set<Moments.Order> orders) {}

  ColumnConventions(Sheet sheet, ReadOptions options, FileSettings usual, Columns columns) {
    this.sheet = sheet;
    this.options = options;
    this.usual = usual;
    this.columns = columns;
  }

  Conventions of(int column, Consumer<String> remarks) {
    return new Conventions() {
      @Override
      public Optional<Numbers.Mark> mark(String ambiguous) {
        return Optional.ofNullable(options.decimal())
            .or(() -> ColumnConventions.this.mark(column, ambiguous));
      }

      @Override
      public boolean isSure() {
        return options.decimal() != null
            || sheet.notation() == Sheet.Notation.TYPED
            || !own(column).marks.isEmpty();
      }

      @Override
      public Optional<Moments.Order> order() {
        return Optional.ofNullable(options.dates()).or(() -> ColumnConventions.this.order(column));
      }

      @Override
      public String unit() {
        return columns.units.getOrDefault(column, "");
      }

      @Override
      public void remark(String what) {
        remarks.accept(what);
      }
    };
  }

  /** Whether an empty cell of a column means no. */
  boolean isTicked(int column, Attribute attribute) {
    return attribute.checks().ticked() && !sheet.isRecords() && !own(column).saysNo;
  }

  private Optional<Numbers.Mark> mark(int column, String ambiguous) {
    boolean typed = sheet.notation() == Sheet.Notation.TYPED;
    Set<Numbers.Mark> proven =
        typed ? Set.of() : own(column).marks.isEmpty() ? survey.get().marks : own(column).marks;
    boolean thousands = !typed && own(column).suggestsThousands();
    if (thousands && !proven.equals(Set.of(Numbers.Mark.COMMA))) {
      return Optional.ofNullable(usual.decimal());
    } else if (proven.isEmpty() && usual.decimal() != null && (!typed || ambiguous.contains(","))) {
      return Optional.of(usual.decimal());
    }
    return proven.isEmpty() && sheet.notation() != Sheet.Notation.OPEN
        ? Conventions.PLAIN.mark(ambiguous)
        : sole(proven);
  }

  private Optional<Moments.Order> order(int column) {
    Set<Moments.Order> own = own(column).provenOrders();
    Set<Moments.Order> proven =
        own.isEmpty() && !own(column).hasShortYears() ? survey.get().orders : own;
    return proven.isEmpty() ? Optional.ofNullable(usual.dates()) : sole(proven);
  }

  private ColumnSurvey own(int column) {
    return requireNonNull(survey.get().columns.get(column));
  }

  private Survey survey() {
    Map<Integer, ColumnSurvey> each = new HashMap<>();
    columns.attributes.forEach(
        (column, attribute) -> each.put(column, new ColumnSurvey(attribute)));
    sheet.forEach(row -> each.forEach((column, own) -> own.add(row.cell(column))));
    return new Survey(
        each,
        each.values().stream().flatMap(own -> own.marks.stream()).collect(Collectors.toSet()),
        each.values().stream()
            .filter(own -> !own.hasShortYears())
            .flatMap(own -> own.orders.stream())
            .collect(Collectors.toSet()));
  }

  private static <T> Optional<T> sole(Set<T> conventions) {
    return conventions.size() == 1 ? conventions.stream().findAny() : Optional.empty();
  }
}
