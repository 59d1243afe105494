package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.rules.facts.Finding;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Pairs cases that are much alike and have the same solution, the closest first and each case once.
 */
final class SimilarPairs {
  /** The least similarity of twins. */
  private static final double NEAR = 0.8;

  private SimilarPairs() {}

  /** Passes over the cases that other findings deal with. */
  static List<Finding.NearTwin> match(Neighbourhoods near, Set<String> taken) {
    double[] rivals =
        IntStream.range(0, near.cases.size()).parallel().mapToDouble(i -> rival(near, i)).toArray();
    Set<String> paired = new HashSet<>(taken);
    List<Finding.NearTwin> twins = new ArrayList<>();
    List<Finding.NearTwin> offers =
        IntStream.range(0, near.cases.size())
            .parallel()
            .boxed()
            .flatMap(
                i ->
                    near.of(i).stream()
                        .filter(
                            each ->
                                each.similarity() >= NEAR
                                    && near.find(each)
                                        .solution()
                                        .equals(near.cases.get(i).solution()))
                        .limit(3)
                        .flatMap(
                            each ->
                                pair(
                                    near.working,
                                    near.cases.get(i),
                                    near.find(each),
                                    each.similarity(),
                                    Math.max(rivals[i], rivals[each.place()]))
                                    .stream()))
            .sorted(
                Comparator.comparing((Finding.NearTwin each) -> each.margin() <= 0)
                    .thenComparingDouble(each -> -each.shared())
                    .thenComparingDouble(each -> -each.similarity()))
            .toList();
    for (Finding.NearTwin offer : offers) {
      if (!paired.contains(offer.id()) && paired.add(offer.other())) {
        paired.add(offer.id());
        twins.add(offer);
      }
    }
    return twins;
  }

  /** The similarity of the nearest case with another solution; 0 if none is among the nearest. */
  private static double rival(Neighbourhoods near, int place) {
    return near.of(place).stream()
        .filter(
            each ->
                !near.working.agreement.holds(
                    near.find(each).solution(), near.cases.get(place).solution()))
        .mapToDouble(Neighbourhoods.Near::similarity)
        .findFirst()
        .orElse(0);
  }

  /**
   * None if they differ in an attribute that only rules see, unless that is free text, such as a
   * name.
   */
  private static Optional<Finding.NearTwin> pair(
      WorkingSet working, Case first, Case second, double similarity, double rival) {

    List<Attribute> differing =
        working.domain.vocabulary().given().stream()
            .filter(each -> !first.get(each.name()).equals(second.get(each.name())))
            .toList();

    if (!differing.stream()
        .allMatch(each -> working.generality.compares(each) || each.type().takesAnyText())) {
      return Optional.empty();
    }
    Similarity authored = working.knowledge.authored().similarity();
    Values one = working.knowledge.authored().vocabulary().derive(first.problem());
    Values other = working.knowledge.authored().vocabulary().derive(second.problem());
    double shared =
        authored.criteria().stream()
            .map(Criterion::name)
            .filter(name -> one.get(name).equals(other.get(name)) && !one.get(name).isRegion())
            .mapToDouble(authored::importance)
            .sum();
    List<Attribute> telling = differing.stream().filter(working.generality::compares).toList();
    Optional<Value> hull =
        telling.size() == 1
            ? working.generality.hull(
                telling.get(0), first.get(telling.get(0).name()), second.get(telling.get(0).name()))
            : Optional.empty();
    return Optional.of(
        new Finding.NearTwin(
            first.id(),
            second.id(),
            similarity,
            Comparison.round(similarity - rival),
            Comparison.round(shared),
            telling.stream()
                .anyMatch(
                    each ->
                        each.type() instanceof Type.Numeric
                            || each.type() instanceof Type.Moment
                            || !each.type().isPlain()),
            hull.isPresent() ? telling.get(0).name() : null,
            hull.orElse(null)));
  }
}
