package dev.precedent.evaluation;

import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** When an answer counts as right: by all but its numbers or, for numbers alone, by those. */
public final class Tolerances {
  private final Domain domain;
  private final Vocabulary vocabulary;
  private final Map<String, Double> byNumber = new HashMap<>();

  /** Unless the author sets one, a tolerance follows from the span of these cases. */
  public Tolerances(Domain domain, List<Case> cases) {
    this.domain = domain;
    vocabulary = domain.vocabulary();
    for (Attribute attribute : vocabulary.solution()) {
      double[] sorted =
          cases.stream()
              .flatMapToDouble(each -> each.solution().number(attribute.name()).stream())
              .sorted()
              .toArray();
      if (sorted.length > 0) {
        double span =
            Math.max(Agreement.span(sorted), Math.sqrt(StatUtils.populationVariance(sorted)));
        byNumber.put(
            attribute.name(),
            Numbers.significant(
                domain.costs().tolerance(attribute.name(), () -> Numbers.significant(span, 2)),
                12));
      }
    }
  }

  public double of(String number) {
    return byNumber.getOrDefault(number, 0.0);
  }

  public boolean isRight(Trial trial) {
    return !trial.guess().isEmpty()
        && vocabulary
            .solutionKind()
            .judgedPart(vocabulary, trial.truth())
            .known()
            .entrySet()
            .stream()
            .allMatch(
                each ->
                    each.getValue() instanceof Value.Real
                        ? trial.error(each.getKey()).orElse(0) <= of(each.getKey())
                        : isSame(each.getKey(), each.getValue(), trial.guess().get(each.getKey())));
  }

  private boolean isSame(String name, Value truth, Value guess) {
    return truth.equals(guess)
        || domain.composite(name).filter(each -> each.isSame(truth, guess)).isPresent();
  }
}
