package dev.precedent.knowledge;

import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.math3.stat.StatUtils;

/** When an answer counts as right: by all but its numbers or, for numbers alone, by those. */
public final class Tolerances {
  private final Domain domain;
  private final Vocabulary vocabulary;
  private final Map<String, Double> byNumber = new ConcurrentHashMap<>();
  private final Supplier<List<Values>> solutions;

  /** Unless the author sets one, a tolerance follows from the span of these cases. */
  public Tolerances(Domain domain, List<Case> cases) {
    this(domain, Map.of(), () -> cases.stream().map(Case::solution).toList());
  }

  /** Those that a calibration was made with; where it has none, from some solutions. */
  public Tolerances(Policy policy, Supplier<List<Values>> solutions) {
    this(
        policy.domain(),
        policy
            .calibration()
            .flatMap(each -> each.level(1))
            .map(Calibration.Level::margins)
            .orElse(Map.of()),
        solutions);
  }

  private Tolerances(
      Domain domain, Map<String, Calibration.Margin> margins, Supplier<List<Values>> solutions) {
    this.domain = domain;
    vocabulary = domain.vocabulary();
    this.solutions = solutions;
    margins.forEach((name, margin) -> byNumber.put(name, margin.tolerance()));
  }

  public double of(String number) {
    return byNumber.computeIfAbsent(
        number, name -> Numbers.significant(domain.costs().tolerance(name, () -> span(name)), 12));
  }

  public boolean isRight(Values guess, Values truth) {
    return !guess.isEmpty()
        && vocabulary.solutionKind().judgedPart(vocabulary, truth).known().entrySet().stream()
            .allMatch(
                each ->
                    each.getValue() instanceof Value.Real real
                        ? Math.abs(guess.number(each.getKey()).orElse(real.value()) - real.value())
                            <= of(each.getKey())
                        : isSame(each.getKey(), each.getValue(), guess.get(each.getKey())));
  }

  private double span(String number) {
    double[] sorted =
        solutions.get().stream()
            .flatMapToDouble(each -> each.number(number).stream())
            .sorted()
            .toArray();
    return sorted.length == 0
        ? 0
        : Numbers.significant(
            Math.max(Agreement.span(sorted), Math.sqrt(StatUtils.populationVariance(sorted))), 2);
  }

  private boolean isSame(String name, Value truth, Value guess) {
    return truth.equals(guess)
        || domain.composite(name).filter(each -> each.isSame(truth, guess)).isPresent();
  }
}
