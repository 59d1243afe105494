package dev.precedent.learning;

import dev.precedent.knowledge.Composite;
import dev.precedent.model.Case;
import dev.precedent.similarity.measures.CommonItems;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The items or words that some cases have in one attribute of the solution, numbered from the
 * commonest.
 */
final class PartCodes {
  /** The columns of a sketch. */
  private static final int COLUMNS = 24;

  private static final int STRATA = 12;

  final Composite composite;

  /** Each case's numbers, rising; none where its value is unknown. */
  final int[][] codes;

  private final boolean[] known;
  private final ThreadLocal<double[]> supports;

  PartCodes(Composite composite, List<Case> cases) {
    this.composite = composite;
    List<List<String>> parts =
        cases.stream().map(each -> composite.parts(each.solution().get(composite.name()))).toList();
    Map<String, Integer> numbers = new HashMap<>();
    parts.stream()
        .flatMap(List::stream)
        .collect(Collectors.groupingBy(each -> each, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(each -> numbers.put(each.getKey(), numbers.size()));
    codes =
        parts.stream()
            .map(
                own ->
                    own.stream()
                        .mapToInt(each -> numbers.getOrDefault(each, 0))
                        .distinct()
                        .sorted()
                        .toArray())
            .toArray(int[][]::new);
    known = new boolean[codes.length];
    IntStream.range(0, known.length)
        .forEach(i -> known[i] = cases.get(i).solution().get(composite.name()).isKnown());
    int count = numbers.size();
    supports = ThreadLocal.withInitial(() -> new double[count]);
  }

  boolean varies() {
    return Stream.of(codes).anyMatch(own -> !Arrays.equals(own, codes[0]));
  }

  /** The F1 of two cases' parts, in any order. */
  double likeness(int first, int second) {
    int shared =
        (int)
            IntStream.of(codes[first])
                .filter(code -> Arrays.binarySearch(codes[second], code) >= 0)
                .count();
    return known[first]
        ? new CommonItems(shared, codes[first].length, codes[second].length).f1()
        : 1;
  }

  /**
   * The Brier score of some cases' vote on the parts of another, for each part that this one has.
   */
  double loss(int asked, int[] voters, double[] weights) {
    double total =
        IntStream.range(0, voters.length)
            .filter(i -> known[voters[i]])
            .mapToDouble(i -> weights[i])
            .sum();
    double[] support = supports.get();
    for (int i = 0; i < voters.length; i++) {
      for (int at = 0; weights[i] > 0 && at < codes[voters[i]].length; at++) {
        support[codes[voters[i]][at]] += weights[i] / total;
      }
    }
    IntStream.of(codes[asked]).forEach(code -> support[code] -= 1);
    double sum = drain(support, codes[asked]);
    for (int voter : voters) {
      sum += drain(support, codes[voter]);
    }
    return known[asked] ? sum / Math.max(1, codes[asked].length) : 0;
  }

  /**
   * A few numbers for each case, which differ as much as its parts do (Weinberger and others 2009).
   * The commonest parts each begin a column.
   */
  Stream<double[]> sketch() {
    double[][] columns = new double[COLUMNS][codes.length];
    for (int row = 0; row < codes.length; row++) {
      for (int code : codes[row]) {
        columns[code % COLUMNS][row] +=
            (new SplittableRandom(code).nextBoolean() ? 1 : -1) / Math.sqrt(codes[row].length);
      }
    }
    return Stream.of(columns)
        .filter(column -> StatUtils.min(column) < StatUtils.max(column))
        .map(
            column -> {
              double mean = StatUtils.mean(column);
              return DoubleStream.of(column).map(x -> x - mean).toArray();
            });
  }

  /** Each case's rarest part among the commonest, from 0 without gaps. */
  int[] strata() {
    Map<Integer, Integer> dense = new HashMap<>();
    return Stream.of(codes)
        .mapToInt(
            own ->
                dense.computeIfAbsent(
                    IntStream.of(own).filter(code -> code < STRATA).max().orElse(-1),
                    any -> dense.size()))
        .toArray();
  }

  private static double drain(double[] support, int[] own) {
    double sum = 0;
    for (int code : own) {
      sum += support[code] * support[code];
      support[code] = 0;
    }
    return sum;
  }
}
