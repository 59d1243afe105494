package dev.precedent.knowledge;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.util.Precision;

/** When two solutions count as the same: equal categories, and all else within its tolerance. */
public final class Agreement {
  /** How many of the latest cases give the span of a number. */
  public static final int SAMPLE = 1_000;

  private final Domain domain;
  private final Vocabulary vocabulary;
  private final Map<String, Double> tolerances = new HashMap<>();

  /** A tolerance that the author does not set is a tenth of the span of the cases. */
  public Agreement(Domain domain, Supplier<List<Values>> solutions) {
    this(domain, (ToDoubleFunction<String>) name -> span(name, solutions.get()));
  }

  /** The same, by the whole span of some cases. */
  public Agreement(Domain domain, CaseBase cases) {
    this(domain, (String name) -> cases.span(name).map(Type.Range::width).orElse(0.0));
  }

  private Agreement(Domain domain, ToDoubleFunction<String> spans) {
    this.domain = domain;
    vocabulary = domain.vocabulary();
    for (Attribute attribute : vocabulary.solution()) {
      if (attribute.isNumber()) {
        tolerances.put(
            attribute.name(),
            domain
                .costs()
                .tolerance(attribute.name(), () -> spans.applyAsDouble(attribute.name())));
      }
    }
  }

  public boolean holds(Values first, Values second) {
    return vocabulary.solution().stream()
        .allMatch(each -> holds(each.name(), first.get(each.name()), second.get(each.name())));
  }

  /** Whether they differ in a value that neither leaves open. */
  public boolean contradict(Values first, Values second) {
    return vocabulary.solution().stream()
        .map(Attribute::name)
        .anyMatch(
            name ->
                !first.get(name).isRegion()
                    && !second.get(name).isRegion()
                    && !holds(name, first.get(name), second.get(name)));
  }

  /** Lets only the cases with another solution through. */
  public Filter.Condition differingFrom(Values solution) {
    return row ->
        new Value.Flag(
            vocabulary.solution().stream()
                .map(Attribute::name)
                .anyMatch(
                    name ->
                        row.apply(name).isRegion()
                            || !solution.get(name).isKnown()
                            || !holds(name, row.apply(name), solution.get(name))));
  }

  private boolean holds(String name, Value first, Value second) {
    if (first instanceof Value.Real a && second instanceof Value.Real b) {
      return Math.abs(a.value() - b.value()) <= tolerances.getOrDefault(name, 0.0);
    }
    return first.equals(second)
        || domain.composite(name).filter(each -> each.isSame(first, second)).isPresent();
  }

  private static double span(String name, List<Values> solutions) {
    double[] sorted =
        solutions.stream().flatMapToDouble(each -> each.number(name).stream()).sorted().toArray();
    return span(sorted);
  }

  /** The span of some sorted numbers, without the outermost hundredth at each end. */
  public static double span(double[] sorted) {
    return sorted.length == 0 ? 0 : sorted[sorted.length * 99 / 100] - sorted[sorted.length / 100];
  }

  /** Whether two solutions differ by no more than the rounding of arithmetic. */
  public static boolean isSame(Values first, Values second) {
    return first.known().keySet().equals(second.known().keySet())
        && first.known().keySet().stream()
            .allMatch(name -> isSame(first.get(name), second.get(name)));
  }

  public static boolean isSame(Value first, Value second) {
    return (first instanceof Value.Real one && second instanceof Value.Real two)
        ? Precision.equals(one.value(), two.value(), 1e-9 * Math.max(1, Math.abs(two.value())))
        : first.equals(second);
  }

  /** What maintenance takes for a solution's class: all of it but its numbers. */
  public Values classOf(Values solution) {
    return vocabulary.withoutNumbers(solution);
  }
}
