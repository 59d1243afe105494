package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.Equality;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.support.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Chooses, on a sample, the split that leaves the two sides least alike. It affects only speed. */
final class Splitter {
  private static final int SAMPLE = 512;
  private static final int CLUSTERS = 128;

  /** Smaller clusters would share leaves anyway. */
  private static final int CLUSTER_ROWS = 500;

  /** The least part of the sample on either side, which bounds the depth. */
  private static final int SIDE = SAMPLE / 8;

  private final ColumnLayout layout;
  private final Similarity similarity;

  private final Map<String, Double> gaps = new ConcurrentHashMap<>();

  private record Option(Split split, double gain) {}

  Splitter(ColumnLayout layout, Similarity similarity) {
    this.layout = layout;
    this.similarity = similarity;
  }

  /** What its choices rest on, beside the rows. */
  String key() {
    return Secrets.hash(
        similarity.criteria().stream()
            .map(
                each ->
                    each.name()
                        + " "
                        + similarity.importance(each.name())
                        + " "
                        + layout.column(each.name()).logFrom())
            .toArray(String[]::new));
  }

  /** A split that has some of the rows on each side; they must have distinct ids. */
  Split choose(RowPile pile, int[] rows) {
    BlockBuilder drawn = new BlockBuilder(layout, SAMPLE);
    IntStream.range(0, SAMPLE)
        .map(i -> rows[(int) ((long) i * rows.length / SAMPLE)])
        .forEach(row -> drawn.addFlat(pile.block(row), RowPile.place(row)));
    Block sample = drawn.build();
    List<Option> options = new ArrayList<>();
    for (Criterion criterion : similarity.criteria()) {
      Column column = layout.column(criterion.name());
      double weight = similarity.importance(criterion.name());
      if (criterion.measure() instanceof OrderedMeasure along) {
        byNumber(sample, column.slot(), along, weight).ifPresent(options::add);
      } else if (column.kind() == Column.Kind.CODE || column.kind() == Column.Kind.HASHED) {
        byCode(sample, column.slot(), weight * gap(criterion, column)).ifPresent(options::add);
      }
    }
    return options.stream()
        .max(Comparator.comparingDouble(Option::gain))
        .map(
            best ->
                best.split instanceof Split.Below cut
                    ? betweenClusters(sample, cut, rows.length)
                    : best.split)
        .orElseGet(
            () -> {
              long[] hashes =
                  IntStream.range(0, SAMPLE)
                      .mapToLong(row -> Split.ByHash.of(sample, row))
                      .distinct()
                      .sorted()
                      .toArray();
              int half = hashes.length / 2;
              return new Split.ByHash((hashes[half - 1] + hashes[half] + 1) / 2);
            });
  }

  /** The cut bent to pass between clusters, if there are any and it then still parts the sample. */
  private Split betweenClusters(Block sample, Split.Below cut, int rows) {
    List<Criterion> lines =
        similarity.criteria().stream()
            .filter(each -> each.measure() instanceof OrderedMeasure)
            .toList();
    int[] slots = lines.stream().mapToInt(each -> layout.column(each.name()).slot()).toArray();
    double[] scales =
        lines.stream()
            .mapToDouble(
                each -> {
                  Type.Range range = layout.column(each.name()).line().range();
                  return range == null || range.width() == 0
                      ? 0
                      : similarity.importance(each.name()) / range.width();
                })
            .toArray();
    return Clusters.find(
            sample, slots, scales, rows < SAMPLE ? 0 : Math.min(CLUSTERS, 2 + rows / CLUSTER_ROWS))
        .<Split>map(clusters -> new Split.Between(clusters, cut))
        .filter(
            split -> {
              long left =
                  IntStream.range(0, SAMPLE).filter(row -> split.goesLeft(sample, row)).count();
              return Math.min(left, SAMPLE - left) >= SIDE;
            })
        .orElse(cut);
  }

  /** Cuts where the variance between the sides is greatest (Otsu 1979). */
  private static Optional<Option> byNumber(
      Block sample, int slot, OrderedMeasure along, double weight) {
    double[] sorted =
        IntStream.range(0, SAMPLE)
            .mapToDouble(row -> sample.number(row, slot))
            .filter(x -> !Double.isNaN(x))
            .sorted()
            .toArray();
    double[] scaled = DoubleStream.of(sorted).map(along::scaled).toArray();
    double total = DoubleStream.of(scaled).sum();
    double below = 0;
    Option best = null;
    double greatest = 0;
    for (int left = 1; left <= sorted.length - SIDE; left++) {
      below += scaled[left - 1];
      int right = sorted.length - left;
      double apart = (total - below) / right - below / left;
      double balance = (double) left * right / (SAMPLE * SAMPLE);
      if (left >= SIDE && sorted[left - 1] < sorted[left] && balance * apart * apart > greatest) {
        greatest = balance * apart * apart;
        // A bound sees only how far a row lies from the cut.
        double loss = 1 - Math.min(along.function().at(apart / 2), along.function().at(-apart / 2));
        double middle = sorted[left - 1] / 2 + sorted[left] / 2;
        best =
            new Option(
                new Split.Below(slot, middle > sorted[left - 1] ? middle : sorted[left]),
                weight * balance * loss);
      }
    }
    return Optional.ofNullable(best);
  }

  /** About what a bound loses where a node lacks the query's value: its lead over the next best. */
  private double gap(Criterion criterion, Column column) {
    if (column.kind() != Column.Kind.CODE || criterion.measure() instanceof Equality) {
      return 1;
    }
    List<Value> some = column.points().subList(0, Math.min(Long.SIZE, column.points().size()));
    return gaps.computeIfAbsent(
        criterion.name(),
        any ->
            some.stream()
                .mapToDouble(
                    asked ->
                        some.stream()
                            .filter(other -> !other.equals(asked))
                            .mapToDouble(other -> 1 - criterion.score(asked, other))
                            .min()
                            .orElse(1))
                .average()
                .orElse(1));
  }

  /** Deals the codes, commonest first, to whichever side has fewer rows. */
  private static Optional<Option> byCode(Block sample, int slot, double weight) {
    int[] counts = new int[Long.SIZE];
    IntStream.range(0, SAMPLE)
        .map(row -> sample.code(row, slot))
        .filter(code -> code >= 0)
        .forEach(code -> counts[code % Long.SIZE]++);
    long codes = 0;
    int left = 0;
    int right = 0;
    for (int code :
        IntStream.range(0, Long.SIZE)
            .boxed()
            .sorted(Comparator.comparingInt(each -> -counts[each]))
            .toList()) {
      if (left <= right) {
        codes |= Bounds.bit(code);
        left += counts[code];
      } else {
        right += counts[code];
      }
    }
    return Math.min(left, right) < SIDE
        ? Optional.empty()
        : Optional.of(
            new Option(new Split.Among(slot, codes), weight * left * right / (SAMPLE * SAMPLE)));
  }
}
