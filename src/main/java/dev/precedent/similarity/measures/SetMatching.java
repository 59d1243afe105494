package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * For sets: each item of the leading set is scored with a partner in the other, and those scores
 * are combined. A partner may serve several.
 *
 * @param items the measure of two items; the leading one is its query
 * @param worst whether the partner is the least alike, and not the most
 */
public record SetMatching(Measure items, Lead lead, boolean worst, Combination combination)
    implements Measure {
  /** Which set leads. */
  public enum Lead {
    QUERY,
    CASE,
    /** That with more items; the query, of two of one size. */
    LONGER
  }

  /** How the partners' scores become one. */
  public enum Combination {
    MEAN,
    MAX,
    MIN
  }

  @Override
  public double score(Value query, Value stored) {
    List<String> asked = ((Value.Items) query).items();
    List<String> held = ((Value.Items) stored).items();
    boolean turned = lead == Lead.CASE || (lead == Lead.LONGER && held.size() > asked.size());
    DoubleSummaryStatistics scores =
        (turned ? held : asked)
            .stream()
                .mapToDouble(item -> partnered(item, turned ? asked : held))
                .summaryStatistics();
    if (scores.getCount() == 0) {
      return 1;
    }
    return switch (combination) {
      case MEAN -> scores.getAverage();
      case MAX -> scores.getMax();
      case MIN -> scores.getMin();
    };
  }

  private double partnered(String item, List<String> others) {
    DoubleStream scores =
        others.stream()
            .mapToDouble(other -> items.score(new Value.Symbol(item), new Value.Symbol(other)));
    return (worst ? scores.min() : scores.max()).orElse(0);
  }
}
