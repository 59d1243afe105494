package dev.precedent.maintenance;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.Taxonomy;
import dev.precedent.similarity.regions.Region;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which values and problems cover which. */
public final class Generality {
  private final Vocabulary vocabulary;
  private final Map<Case, Region> regions = new ConcurrentHashMap<>();
  private final List<Attribute> compared;
  private final Set<String> counting;
  private final Map<String, Taxonomy> taxonomies = new HashMap<>();

  /**
   * Scores 1 wherever one problem may cover the other, so that the index finds the few that can.
   */
  final Similarity overlap;

  public Generality(Domain authored) {
    vocabulary = authored.vocabulary();
    counting =
        authored.similarity().criteria().stream()
            .flatMap(each -> vocabulary.inputsOf(each.attribute()))
            .map(Attribute::name)
            .collect(Collectors.toSet());
    compared = vocabulary.given().stream().filter(each -> counting.contains(each.name())).toList();
    for (Criterion criterion : authored.similarity().declared()) {
      if (criterion.measure() instanceof Taxonomy taxonomy) {
        taxonomies.put(criterion.name(), taxonomy);
      }
    }
    overlap =
        new Similarity(
            compared.stream()
                .map(
                    each ->
                        new Criterion(
                            each,
                            1,
                            1,
                            taxonomies.containsKey(each.name())
                                ? (query, stored) ->
                                    contains(each, query, stored) || contains(each, stored, query)
                                        ? 1
                                        : 0
                                : Kind.of(each.type()).usualMeasure()))
                .toList(),
            List.of(),
            new Aggregation.Mean());
  }

  /** The attributes that bear on retrieval. */
  List<Attribute> compared() {
    return compared;
  }

  /** Whether a given attribute is one of those. */
  boolean compares(Attribute given) {
    return counting.contains(given.name());
  }

  /** Whether one value holds all of another. "Any" holds even the unknown. */
  boolean contains(Attribute attribute, Value wide, Value narrow) {
    Taxonomy taxonomy = taxonomies.get(attribute.name());
    return attribute
        .type()
        .holds(
            wide,
            narrow,
            (upper, lower) -> {
              String parent = taxonomy == null ? null : taxonomy.parents().get(lower.toString());
              return parent != null && contains(attribute, upper, new Value.Symbol(parent));
            });
  }

  /**
   * Whether one case holds all of another, in every stored attribute and with the same solution.
   */
  boolean subsumes(Case general, Case specific) {
    boolean boxed =
        vocabulary.given().stream()
            .allMatch(each -> contains(each, general.get(each.name()), specific.get(each.name())));
    if (!boxed || inherits(general, specific)) {
      return boxed && general.solution().equals(specific.solution());
    }
    return region(general)
        .at(specific.problem().with(specific.solution().known()))
        .filter(point -> point.solution().equals(specific.solution()))
        .isPresent();
  }

  /** The solution that a case gives for another's problem, if it {@link #covers} that. */
  Optional<Values> solutionFor(Case general, Case specific) {
    if (!covers(general.problem(), specific.problem())) {
      return Optional.empty();
    }
    return inherits(general, specific)
        ? Optional.of(general.solution())
        : region(general).at(specific.problem()).map(Case::solution);
  }

  private static boolean inherits(Case general, Case specific) {
    return specific.constraints().texts().containsAll(general.constraints().texts());
  }

  private Region region(Case general) {
    return regions.computeIfAbsent(general, key -> new Region(key, vocabulary));
  }

  /**
   * Whether a case would answer for another's problem. A generalized case asks nothing of what it
   * leaves unknown; a plain one is only a record with gaps, and covers just its like.
   */
  boolean covers(Values general, Values specific) {
    boolean generalized = isGeneralized(general);
    return compared.stream()
        .allMatch(
            each ->
                (generalized && !general.get(each.name()).isKnown())
                    || contains(each, general.get(each.name()), specific.get(each.name())));
  }

  /** Whether a problem has a region, or a taxonomy's ancestor. */
  public boolean isGeneralized(Values problem) {
    return (problem.regions() > 0
            && compared.stream().anyMatch(each -> problem.get(each.name()).isRegion()))
        || taxonomies.entrySet().stream()
            .anyMatch(
                each ->
                    each.getValue().parents().containsValue(problem.get(each.getKey()).toString()));
  }

  /** The narrowest value that holds two known ones, for the types that have regions. */
  Optional<Value> hull(Attribute attribute, Value first, Value second) {
    if (!Similarity.tells(first) || !Similarity.tells(second)) {
      return Optional.empty();
    } else if (attribute.type() instanceof Type.Ordered line) {
      return Optional.of(
          line.between(
              Math.min(line.span(first).low(), line.span(second).low()),
              Math.max(line.span(first).high(), line.span(second).high())));
    }
    return attribute.type() instanceof Type.Category || attribute.type() instanceof Type.Bool
        ? Optional.of(
            Value.oneOf(
                Stream.of(first, second)
                    .flatMap(
                        each ->
                            each instanceof Value.OneOf set
                                ? set.points().stream()
                                : Stream.of(each))
                    .toList()))
        : Optional.empty();
  }
}
