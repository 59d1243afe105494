package dev.precedent.learning;

import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Criterion;
import dev.precedent.statistics.Bins;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaNStrategy;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Finds attributes that say nearly the same. */
final class Dependencies {
  private static final int CASES = 2_000;
  private static final int ATTRIBUTES = 200;
  private static final double STRONG = 0.95;

  /** Fewer cases that know both would agree by chance. */
  private static final int ENOUGH = 20;

  private Dependencies() {}

  /**
   * The strongest first: ordered pairs by the size of Spearman's correlation, others by Cramér's V.
   */
  static List<LearnReport.Dependency> find(Examples all) {
    List<Values> problems = all.atMost(CASES, 1).problems(all.domain.vocabulary());
    List<Attribute> attributes =
        all.domain.similarity().criteria().stream()
            .map(Criterion::attribute)
            .filter(each -> !each.isVirtual())
            .limit(ATTRIBUTES)
            .toList();
    List<double[]> columns = attributes.stream().map(each -> column(each, problems)).toList();
    List<LearnReport.Dependency> found = new ArrayList<>();
    for (int a = 0; a < attributes.size(); a++) {
      for (int b = a + 1; b < attributes.size(); b++) {
        boolean ordered = attributes.get(a).type() instanceof Type.Ordered;
        if (ordered == attributes.get(b).type() instanceof Type.Ordered) {
          double strength = strength(columns.get(a), columns.get(b), ordered);
          if (strength >= STRONG) {
            found.add(
                new LearnReport.Dependency(
                    attributes.get(a).name(),
                    attributes.get(b).name(),
                    Numbers.significant(strength, 3)));
          }
        }
      }
    }
    found.sort(Comparator.comparingDouble(LearnReport.Dependency::strength).reversed());
    return found;
  }

  /** Each value's rank or bin; NaN where it is no point. */
  private static double[] column(Attribute attribute, List<Values> problems) {
    if (attribute.type() instanceof Type.Ordered) {
      double[] positions = Feature.positions(attribute, problems);
      return new NumberSpread(positions).varies()
          ? new NaturalRanking(NaNStrategy.FIXED).rank(positions)
          : positions;
    }
    List<Value> values = problems.stream().map(each -> each.get(attribute.name())).toList();
    Bins bins = new Bins(attribute.type(), values, 1);
    return values.stream()
        .mapToInt(bins::of)
        .mapToDouble(bin -> bin < 0 ? Double.NaN : bin)
        .toArray();
  }

  private static double strength(double[] first, double[] second, boolean ordered) {
    int[] both =
        IntStream.range(0, first.length)
            .filter(row -> !Double.isNaN(first[row] + second[row]))
            .toArray();
    if (both.length < ENOUGH) {
      return 0;
    } else if (ordered) {
      SimpleRegression line = new SimpleRegression();
      IntStream.of(both).forEach(row -> line.addData(first[row], second[row]));
      return Math.abs(line.getR());
    }
    int size =
        1
            + (int)
                IntStream.of(both)
                    .mapToDouble(row -> Math.max(first[row], second[row]))
                    .max()
                    .orElseThrow();
    double[][] counts = new double[size][size];
    double[] rows = new double[size];
    double[] columns = new double[size];
    for (int row : both) {
      counts[(int) first[row]][(int) second[row]]++;
      rows[(int) first[row]]++;
      columns[(int) second[row]]++;
    }
    double sum =
        IntStream.of(both)
            .mapToDouble(
                row ->
                    counts[(int) first[row]][(int) second[row]]
                        / rows[(int) first[row]]
                        / columns[(int) second[row]])
            .sum();
    long values =
        Math.min(
            DoubleStream.of(rows).filter(n -> n > 0).count(),
            DoubleStream.of(columns).filter(n -> n > 0).count());
    return values < 2 ? 0 : Math.sqrt((sum - 1) / (values - 1));
  }
}
