package dev.precedent.rules.reference;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.support.Lazy;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a reference table as facts, which all runs share. It finds those that may pass some
 * comparisons, so that Drools tests a few rows and not the table.
 */
public final class TableIndex {
  private static final int BLOCK = 64;

  private final List<Object> facts;
  private final BiFunction<Object, String, @Nullable Object> field;
  private final Map<String, Map<Object, int[]>> equal = new ConcurrentHashMap<>();
  private final Map<String, Line> ordered = new ConcurrentHashMap<>();

  /**
   * A column against a value that is known only when the rule is matched.
   *
   * @param operator ==, &lt;, &lt;=, &gt;, &gt;= or memberOf, with the column on its left
   */
  public record Comparison(String column, String operator) {}

  /** A column's numbers or days, and their class. An unknown one is NaN, and passes no test. */
  private static final class Line {
    final double[] positions;
    final Class<?> type;
    final Supplier<int[]> order = new Lazy<>(this::sorted);
    private final Map<Line, double[]> bounds = new ConcurrentHashMap<>();

    Line(List<@Nullable Object> cells) {
      positions = cells.stream().mapToDouble(TableIndex::position).toArray();
      type =
          cells.stream()
              .filter(Objects::nonNull)
              .<Class<?>>map(Object::getClass)
              .findFirst()
              .orElse(Void.class);
    }

    /** The least and the greatest value of each block of rows, in the order of another column. */
    double[] boundsIn(Line other) {
      return bounds.computeIfAbsent(
          other,
          any -> {
            int[] rows = other.order.get();
            return IntStream.range(0, (rows.length + BLOCK - 1) / BLOCK)
                .mapToObj(
                    block ->
                        Arrays.stream(
                                rows, block * BLOCK, Math.min(rows.length, (block + 1) * BLOCK))
                            .mapToDouble(row -> positions[row])
                            .filter(Double::isFinite)
                            .summaryStatistics())
                .flatMapToDouble(block -> DoubleStream.of(block.getMin(), block.getMax()))
                .toArray();
          });
    }

    private int[] sorted() {
      return IntStream.range(0, positions.length)
          .boxed()
          .sorted(Comparator.comparingDouble(row -> positions[row]))
          .mapToInt(row -> row)
          .toArray();
    }
  }

  /** The values of a column that may pass, with both ends. */
  private record Span(Line line, double low, double high) {}

  public TableIndex(List<Object> facts, BiFunction<Object, String, @Nullable Object> field) {
    this.facts = facts;
    this.field = field;
  }

  public List<Object> facts() {
    return facts;
  }

  /**
   * The rows that pass, in order. A value of another class than its column's narrows nothing, since
   * Drools may convert it.
   */
  public List<Object> find(List<Comparison> comparisons, List<?> values) {
    int[] rows = null;
    for (int i = 0; i < values.size(); i++) {
      int[] bucket = bucket(comparisons.get(i), values.get(i));
      rows = bucket != null && (rows == null || bucket.length < rows.length) ? bucket : rows;
    }
    List<Span> spans = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      String operator = comparisons.get(i).operator;
      Object value = plain(values.get(i));
      Line line = line(comparisons.get(i).column);
      double at = position(value);
      if (line.type.isInstance(value) && !Double.isNaN(at) && !operator.equals("memberOf")) {
        spans.add(
            new Span(
                line,
                operator.startsWith("<") ? Double.NEGATIVE_INFINITY : at,
                operator.startsWith(">") ? Double.POSITIVE_INFINITY : at));
      }
    }
    if (rows == null && spans.isEmpty()) {
      return facts;
    }
    List<Object> found = new ArrayList<>();
    for (int row : rows == null ? within(spans) : rows) {
      if (passes(row, spans)) {
        found.add(facts.get(row));
      }
    }
    return found;
  }

  /**
   * In the order of the first column, the rows of a band lie together. So a block of them is passed
   * over where any column's least and greatest value both miss its span.
   */
  private int[] within(List<Span> spans) {
    Line first = spans.get(0).line;
    int[] order = first.order.get();
    List<double[]> bounds = spans.stream().map(span -> span.line.boundsIn(first)).toList();
    IntStream.Builder rows = IntStream.builder();
    for (int block = 0; block * BLOCK < order.length; block++) {
      boolean possible = true;
      for (int i = 0; i < spans.size() && possible; i++) {
        possible =
            bounds.get(i)[2 * block] <= spans.get(i).high
                && bounds.get(i)[2 * block + 1] >= spans.get(i).low;
      }
      for (int at = block * BLOCK;
          possible && at < Math.min(order.length, (block + 1) * BLOCK);
          at++) {
        if (passes(order[at], spans)) {
          rows.add(order[at]);
        }
      }
    }
    return rows.build().sorted().toArray();
  }

  private static boolean passes(int row, List<Span> spans) {
    for (Span span : spans) {
      if (!(span.line.positions[row] >= span.low && span.line.positions[row] <= span.high)) {
        return false;
      }
    }
    return true;
  }

  private int @Nullable [] bucket(Comparison comparison, @Nullable Object value) {
    Collection<?> wanted =
        comparison.operator.equals("==")
            ? Collections.singleton(value)
            : comparison.operator.equals("memberOf") && value instanceof Collection<?> items
                ? items
                : null;
    Class<?> type = line(comparison.column).type;
    if (wanted == null
        || !wanted.stream().allMatch(each -> each == null || type.isInstance(plain(each)))) {
      return null;
    }
    Map<Object, int[]> index = equal.computeIfAbsent(comparison.column, this::hashed);
    Function<@Nullable Object, int[]> rows = each -> index.getOrDefault(key(each), new int[0]);
    return wanted.size() == 1
        ? rows.apply(wanted.iterator().next())
        : wanted.stream()
            .flatMapToInt(each -> IntStream.of(rows.apply(each)))
            .distinct()
            .sorted()
            .toArray();
  }

  private Map<Object, int[]> hashed(String column) {
    return IntStream.range(0, facts.size())
        .boxed()
        .collect(
            Collectors.groupingBy(
                row -> key(field.apply(facts.get(row), column)),
                Collectors.collectingAndThen(
                    Collectors.toList(), rows -> rows.stream().mapToInt(row -> row).toArray())));
  }

  private Line line(String column) {
    return ordered.computeIfAbsent(
        column,
        any ->
            new Line(
                facts.stream().<@Nullable Object>map(fact -> field.apply(fact, column)).toList()));
  }

  private static Object key(@Nullable Object value) {
    return requireNonNullElse(plain(value), Void.class);
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return value instanceof Number number ? (Object) (number.doubleValue() + 0.0) : value;
  }

  private static double position(@Nullable Object value) {
    return value instanceof Double number
        ? number
        : value instanceof LocalDate day ? day.toEpochDay() : Double.NaN;
  }
}
