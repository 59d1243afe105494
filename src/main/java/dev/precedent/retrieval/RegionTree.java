package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.regions.Region;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cases with constraints, in a tree of their bounding boxes. Nodes never change: an update
 * copies the path to the leaves that it touches.
 */
final class RegionTree {
  private static final int LEAF = 16;

  /** A node is built anew when one side has so many times the cases of the other. */
  private static final int LOPSIDED = 4;

  final int size;

  /** For a leaf. */
  final List<Member> members;

  /** For any other node, two. */
  final List<RegionTree> children;

  /** By column, the least and the greatest position below it; infinite where a case lacks one. */
  final double[] low;

  final double[] high;

  /** The cases that come before this one go to the first child. */
  private final @Nullable Member pivot;

  private final int column;

  /** A case with its row, which ranks it among the others, and its box by column. */
  static final class Member {
    final Region region;
    final String id;
    private final int regions;
    final Block block;
    final double[] low;
    final double[] high;

    Member(Case general, ColumnLayout layout) {
      region = new Region(general, layout.vocabulary);
      block = new BlockBuilder(layout, 1).add(general).build();
      id = general.id();
      regions = general.problem().regions();
      low = new double[layout.vocabulary.problem().size()];
      high = new double[low.length];
      for (int i = 0; i < low.length; i++) {
        Attribute attribute = layout.columns.get(i).attribute();
        Value value = region.outline().get(attribute.name());
        Type.Range span =
            attribute.type() instanceof Type.Ordered line
                    && value.isKnown()
                    && !attribute.isVirtual()
                ? line.span(value)
                : new Type.Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        low[i] = span.low();
        high[i] = span.high();
      }
    }

    /** The order of ties. */
    int compare(Member other) {
      return regions != other.regions ? regions - other.regions : id.compareTo(other.id);
    }

    private double centre(int column) {
      double centre = low[column] / 2 + high[column] / 2;
      return Double.isFinite(centre) ? centre : 0;
    }
  }

  private RegionTree(
      List<Member> members, List<RegionTree> children, @Nullable Member pivot, int column) {
    this.members = members;
    this.children = children;
    this.pivot = pivot;
    this.column = column;
    size = members.size() + children.stream().mapToInt(child -> child.size).sum();
    List<double[]> lows =
        Stream.concat(
                members.stream().map(each -> each.low), children.stream().map(each -> each.low))
            .toList();
    List<double[]> highs =
        Stream.concat(
                members.stream().map(each -> each.high), children.stream().map(each -> each.high))
            .toList();
    low = new double[size == 0 ? 0 : lows.get(0).length];
    high = new double[low.length];
    Arrays.setAll(low, i -> lows.stream().mapToDouble(each -> each[i]).min().orElseThrow());
    Arrays.setAll(high, i -> highs.stream().mapToDouble(each -> each[i]).max().orElseThrow());
  }

  static RegionTree of(List<Member> members) {
    if (members.size() <= LEAF) {
      return new RegionTree(List.copyOf(members), List.of(), null, 0);
    }
    int column =
        IntStream.range(0, members.get(0).low.length)
            .boxed()
            .max(Comparator.comparingDouble(i -> spread(members, i)))
            .orElseThrow();
    List<Member> sorted = members.stream().sorted(order(column)).toList();
    int half = sorted.size() / 2;
    return new RegionTree(
        List.of(),
        List.of(of(sorted.subList(0, half)), of(sorted.subList(half, sorted.size()))),
        sorted.get(half),
        column);
  }

  /** This tree without some cases, each given as it was added, and with others. */
  RegionTree apply(List<Member> removed, List<Member> added) {
    if (removed.isEmpty() && added.isEmpty()) {
      return this;
    } else if (pivot == null) {
      Set<String> gone = removed.stream().map(each -> each.id).collect(Collectors.toSet());
      return of(
          Stream.concat(members.stream().filter(each -> !gone.contains(each.id)), added.stream())
              .toList());
    }
    Member middle = pivot;
    Predicate<Member> before = each -> order(column).compare(each, middle) < 0;
    RegionTree first =
        children
            .get(0)
            .apply(
                removed.stream().filter(before).toList(), added.stream().filter(before).toList());
    RegionTree second =
        children
            .get(1)
            .apply(
                removed.stream().filter(before.negate()).toList(),
                added.stream().filter(before.negate()).toList());
    return Math.max(first.size, second.size) >= LOPSIDED * Math.min(first.size, second.size)
        ? of(Stream.concat(first.all(), second.all()).toList())
        : new RegionTree(List.of(), List.of(first, second), pivot, column);
  }

  Stream<Member> all() {
    return Stream.concat(members.stream(), children.stream().flatMap(RegionTree::all));
  }

  private static Comparator<Member> order(int column) {
    return Comparator.<Member>comparingDouble(each -> each.centre(column))
        .thenComparing(each -> each.id);
  }

  /** How far the centres lie apart in a column, as a part of its range. */
  private static double spread(List<Member> members, int column) {
    DoubleSummaryStatistics centres =
        members.stream().mapToDouble(each -> each.centre(column)).summaryStatistics();
    return members.get(0).block.layout.columns.get(column).attribute().type()
                instanceof Type.Ordered line
            && line.range() != null
            && line.range().width() > 0
        ? (centres.getMax() - centres.getMin()) / line.range().width()
        : 0;
  }
}
