package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.measures.Equality;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.forest.Forest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The cases from which learned knowledge picks precedents. The index finds the most similar, and
 * only those are dropped down the forest; so a new case needs no place in the trees to serve.
 */
public final class Shortlist {
  /** How many cases the forest chooses from. */
  public static final int SIZE = 200;

  private final Comparison comparison;
  private final List<Neighbour> cases;
  private final Scores scores;
  private final Supplier<Surroundings> surroundings;

  /**
   * What is known of each case, the most similar first.
   *
   * @param similarities by the attributes
   * @param proximities by the forest, or 0 without one
   * @param identical 1 for a case with the very same problem, else 0
   */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  public record Scores(double[] similarities, double[] proximities, double[] identical) {}

  /** A precedent and its weight in the vote. */
  public record Pick(Match match, double weight) {}

  /** Searches the cases, for a vote whose surroundings are of no interest. */
  public Shortlist(CaseBase base, Query query, Optional<Forest> forest) {
    this(base, query, forest, List.of(), false);
  }

  /**
   * Searches the cases.
   *
   * @param familiar cases that may be identical to the problem, though lost among ties in this
   *     search
   * @param wide whether the surroundings will be asked for, so that one search should find them too
   */
  public Shortlist(
      CaseBase base, Query query, Optional<Forest> forest, List<Neighbour> familiar, boolean wide) {
    comparison = base.compare(query);
    Values problem = comparison.problem();
    int size = forest.isPresent() ? Math.max(SIZE, query.k()) : query.k();
    List<Neighbour> nearest =
        base.nearest(
            query.top(wide && !base.hasConstraints() ? Math.max(size, Surroundings.SIZE) : size));
    cases = new ArrayList<>(nearest.subList(0, Math.min(size, nearest.size())));
    Predicate<Neighbour> same =
        each -> each.similarity() == 1 && each.toCase().problem().equals(query.problem());
    for (Neighbour twin : cases.isEmpty() ? List.<Neighbour>of() : familiar) {
      if (same.test(twin) && cases.stream().noneMatch(each -> each.compareTo(twin) == 0)) {
        cases.add(0, twin);
      }
    }
    scores =
        new Scores(
            cases.stream().mapToDouble(Neighbour::similarity).toArray(),
            forest
                .map(trees -> proximities(trees, problem))
                .orElseGet(() -> new double[cases.size()]),
            cases.stream().mapToDouble(each -> same.test(each) ? 1 : 0).toArray());
    surroundings =
        () ->
            forest.isPresent()
                ? Surroundings.of(base, query, cases, scores.proximities)
                : Surroundings.of(base, query, nearest, new double[0]);
  }

  public Surroundings surroundings() {
    return surroundings.get();
  }

  /** The k most similar cases, each with the weight that its similarity gives. */
  public List<Pick> pick(DoubleUnaryOperator weighting, int k) {
    return cases.stream()
        .limit(k)
        .map(each -> each.explain(comparison))
        .map(match -> new Pick(match, weighting.applyAsDouble(match.precedent().similarity())))
        .toList();
  }

  public List<Neighbour> cases() {
    return Collections.unmodifiableList(cases);
  }

  public Scores scores() {
    return scores;
  }

  /** At most k precedents, the most similar first. */
  public List<Pick> pick(PrecedentSelection picking, int k) {
    double[] weights = picking.weigh(scores, k);
    List<Pick> picks = new ArrayList<>();
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] > 0) {
        Match match = cases.get(i).explain(comparison);
        picks.add(
            new Pick(
                picking.blend() > 0 ? match.near(Comparison.round(scores.proximities[i])) : match,
                weights[i]));
      }
    }
    return picks;
  }

  private double[] proximities(Forest forest, Values problem) {
    List<Feature> features = forest.features();
    double[] asked = new double[features.size()];
    double[][] stored = new double[asked.length][cases.size()];
    for (int f = 0; f < asked.length && !cases.isEmpty(); f++) {
      Feature feature = features.get(f);
      Value query = problem.get(feature.name());
      asked[f] = feature.read(query);
      Column column = cases.get(0).block.layout.column(feature.name());
      for (int i = 0; i < cases.size(); i++) {
        Value value = cases.get(i).block.value(cases.get(i).row, column);
        stored[f][i] =
            feature.read(value.isRegion() ? bestPoint(feature.attribute(), query, value) : value);
      }
    }
    return forest.proximities(asked, stored);
  }

  private static Value bestPoint(Attribute attribute, Value query, Value region) {
    return new Criterion(
            attribute,
            1,
            Criterion.UNKNOWN,
            attribute.type() instanceof Type.Ordered line
                ? OrderedMeasure.usual(line)
                : new Equality(attribute.type().takesAnyText()))
        .bestPoint(query, region);
  }
}
