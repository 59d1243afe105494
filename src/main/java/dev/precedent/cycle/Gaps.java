package dev.precedent.cycle;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Attribute;
import dev.precedent.model.Formula;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds what a problem should also say. */
final class Gaps {
  private Gaps() {}

  /** The heaviest unknown attributes that bring coverage to its threshold, and above nothing. */
  static List<String> toReach(Domain domain, Values problem) {
    Similarity similarity = domain.similarity();
    List<Criterion> criteria = similarity.criteria();
    double coverage = similarity.coverage(problem);
    double wanted = Math.max(domain.thresholds().minCoverage(), Double.MIN_VALUE);
    if (coverage >= wanted) {
      return List.of();
    }
    List<Criterion> unknown =
        criteria.stream()
            .filter(criterion -> !Similarity.tells(problem.get(criterion.name())))
            .sorted(
                Comparator.comparingDouble((Criterion each) -> -similarity.importance(each.name()))
                    .thenComparing(Criterion::name))
            .toList();
    Set<String> gaps = new LinkedHashSet<>();
    for (Criterion criterion : unknown) {
      if (Comparison.round(coverage) < wanted) {
        collect(criterion.attribute(), domain.vocabulary(), problem, gaps);
        coverage += similarity.importance(criterion.name());
      }
    }
    return List.copyOf(gaps);
  }

  /** Nobody can give a virtual attribute, so its unknown inputs are asked for instead. */
  private static void collect(
      Attribute attribute, Vocabulary vocabulary, Values problem, Set<String> gaps) {
    Formula formula = attribute.formula();
    if (formula != null) {
      formula
          .inputs()
          .forEach(input -> collect(vocabulary.require(input), vocabulary, problem, gaps));
    } else if (!Similarity.tells(problem.get(attribute.name()))) {
      gaps.add(attribute.name());
    }
  }
}
