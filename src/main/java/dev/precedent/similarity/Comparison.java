package dev.precedent.similarity;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.ContentType;
import dev.precedent.model.GroupScore;
import dev.precedent.model.Pairing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.bayes.CaseNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One problem, ready to be compared with many cases by one thread. Its terms are the weighted
 * attributes that the problem gives; each group of them, and each term in no group, is a part.
 */
public final class Comparison {
  private final Similarity similarity;
  private final Values problem;
  private final Criterion[] criteria;
  private final Value[] asked;
  private final double[] weights;
  private final List<Part> parts = new ArrayList<>();
  private final double[] partWeights;
  private final double[] partScores;
  private final boolean grouped;

  /** For each term, the network's slot of the problem's value; -1 without one. */
  private final int[] slots;

  private final @Nullable CaseNetwork network;

  /** The terms in the vocabulary's order. */
  private final int[] shown;

  private record Part(@Nullable Group group, int from, int to) {}

  Comparison(Similarity similarity, Values problem) {
    this.similarity = similarity;
    this.problem = problem;
    List<Criterion> given = new ArrayList<>();
    int[] terms = new int[similarity.places.length];
    for (int place = 0; place < terms.length; place++) {
      Criterion criterion = similarity.inOrderOfSum.get(place);
      terms[place] =
          problem.get(criterion.name()).isKnown() && given.add(criterion) ? given.size() - 1 : -1;
    }
    shown =
        IntStream.of(similarity.places)
            .map(place -> terms[place])
            .filter(term -> term >= 0)
            .toArray();
    criteria = given.toArray(Criterion[]::new);
    asked = new Value[criteria.length];
    weights = new double[criteria.length];
    partWeights = new double[criteria.length];
    partScores = new double[criteria.length];
    Group open = null;
    boolean anyGroup = false;
    for (int term = 0; term < criteria.length; term++) {
      asked[term] = problem.get(criteria[term].name());
      weights[term] = criteria[term].weight();
      Group group = similarity.group(criteria[term]).orElse(null);
      int from = group != null && group.equals(open) ? parts.remove(parts.size() - 1).from : term;
      partWeights[parts.size()] = group != null ? group.weight() : weights[term];
      parts.add(new Part(group, from, term + 1));
      open = group;
      anyGroup |= group != null;
    }
    grouped = anyGroup;
    network = similarity.network().orElse(null);
    slots = new int[criteria.length];
    Arrays.setAll(
        slots, term -> network == null ? -1 : network.slot(criteria[term].name(), asked[term]));
  }

  /** Rounds to twelve decimals, so that what is equal on paper is a tie here too. */
  public static double round(double score) {
    return Math.rint(score * 1e12) / 1e12;
  }

  /** Whether the problem gives no weighted attribute, so that nothing can be compared. */
  public boolean isEmpty() {
    return criteria.length == 0;
  }

  public int terms() {
    return criteria.length;
  }

  public Criterion criterion(int term) {
    return criteria[term];
  }

  /** The problem's value for a term. */
  public Value asked(int term) {
    return asked[term];
  }

  /** The network's slot of the problem's value for a term; -1 without one. */
  public int slot(int term) {
    return slots[term];
  }

  /** The similarity, not yet rounded, that follows from a score for each term. */
  public double combine(double[] scores) {
    if (!grouped) {
      return similarity.aggregation().combine(scores, weights, 0, scores.length);
    }
    for (int i = 0; i < parts.size(); i++) {
      partScores[i] = score(parts.get(i), scores);
    }
    return similarity.aggregation().combine(partScores, partWeights, 0, parts.size());
  }

  /** A term's score under the network, given its beliefs about the case. */
  public double score(int term, Value stored, char[] beliefs) {
    return isBelieved(term, stored)
        ? (double) beliefs[slots[term]] / CaseNetwork.PARTS
        : criteria[term].score(asked[term], stored);
  }

  /** A factor c for each term, such that similarity is at most 1 - the sum of c (1 - score). */
  public double[] lossFactors() {
    double[] factors = new double[criteria.length];
    double total = sum(partWeights, 0, parts.size());
    for (int i = 0; i < parts.size() && similarity.aggregation().isAtMostMean(); i++) {
      Part part = parts.get(i);
      if (part.group == null || part.group.aggregation().isAtMostMean()) {
        double inside = sum(weights, part.from, part.to);
        for (int term = part.from; term < part.to; term++) {
          factors[term] = partWeights[i] / total * (weights[term] / inside);
        }
      }
    }
    return factors;
  }

  /** Whether the similarity is concave in the scores, and so lies under each of its tangents. */
  public boolean isConcave() {
    return similarity.aggregation().isAtMostMean()
        && parts.stream()
            .allMatch(part -> part.group == null || part.group.aggregation().isAtMostMean());
  }

  /** The slope of such a tangent in each term. */
  public double[] slopes(double[] scores) {
    Arrays.setAll(partScores, i -> i < parts.size() ? score(parts.get(i), scores) : 0);
    double[] outer = similarity.aggregation().slopes(partScores, partWeights, 0, parts.size());
    double[] slopes = new double[scores.length];
    for (int i = 0; i < outer.length; i++) {
      Part part = parts.get(i);
      double[] inner =
          part.group == null
              ? new double[] {1}
              : part.group.aggregation().slopes(scores, weights, part.from, part.to);
      for (int term = part.from; term < part.to; term++) {
        slopes[term] = outer[i] * inner[term - part.from];
      }
    }
    return slopes;
  }

  /** A power p, such that similarity is at most 1 - (the sum of c (1 - score)^p)^(1/p). */
  public double lossPower() {
    return grouped ? 1 : Math.max(1, similarity.aggregation().power());
  }

  public Values problem() {
    return problem;
  }

  public Similarity similarity() {
    return similarity;
  }

  /** The similarity of a case's problem, whose virtual attributes are computed. */
  public double score(Values stored) {
    return round(combine(scores(stored)));
  }

  /**
   * A case as a precedent, with the score of each attribute and group.
   *
   * @param best the best point of a case with constraints; null for any other
   */
  public Precedent explain(Case found, Vocabulary vocabulary, @Nullable BestPoint best) {
    return explain(found, vocabulary, best, Map.of());
  }

  /**
   * The same, where some attributes keep the scores and matches that they had on an earlier day.
   */
  public Precedent explain(
      Case found,
      Vocabulary vocabulary,
      @Nullable BestPoint best,
      Map<String, AttributeScore> earlier) {
    Values own = vocabulary.derive(found.problem());
    Case scored = best == null ? found : best.of(found);
    Values stored = best == null ? own : vocabulary.derive(scored.problem());
    Value[] values = valuesOf(stored);
    Value[] owns = best == null ? values : valuesOf(own);
    double[] scores = scores(stored, values);
    for (int term = 0; term < scores.length && !earlier.isEmpty(); term++) {
      AttributeScore kept = earlier.get(criteria[term].name());
      scores[term] = kept == null ? scores[term] : kept.similarity();
    }
    double total = round(combine(scores));
    Map<String, AttributeScore> attributes = new LinkedHashMap<>(2 * criteria.length);
    for (int term : shown) {
      String name = criteria[term].name();
      Value held = owns[term];
      AttributeScore kept = earlier.get(name);
      attributes.put(
          name,
          new AttributeScore(
              asked[term],
              held,
              round(scores[term]),
              weights[term],
              isBelieved(term, values[term]) ? round(scores[term]) : null,
              kept != null ? kept.matches() : pairings(term, held),
              criteria[term].attribute().type() instanceof ContentType.Series));
    }
    Map<String, GroupScore> groups = new LinkedHashMap<>(0);
    for (Part part : parts) {
      if (part.group != null) {
        List<String> members =
            Arrays.stream(criteria, part.from, part.to).map(Criterion::name).toList();
        groups.put(
            part.group.name(),
            new GroupScore(round(score(part, scores)), part.group.weight(), members));
      }
    }
    return new Precedent(
        found.id(),
        found.revision(),
        found.standsFor(),
        vocabulary.subjectOf(problem).isPresent()
            && vocabulary.subjectOf(problem).equals(vocabulary.subjectOf(own)),
        total,
        null,
        null,
        null,
        scored.solution(),
        found.provenance(),
        null,
        found.explanation(),
        best != null ? best : inBox(found.problem(), total),
        false,
        Collections.unmodifiableMap(attributes),
        Collections.unmodifiableMap(groups));
  }

  /** For each attribute, how much more similar a case would be if that one alone matched. */
  public Map<String, Double> costs(Values stored) {
    double[] scores = scores(stored);
    double actual = combine(scores);
    Map<String, Double> costs = new LinkedHashMap<>();
    for (int term : shown) {
      double[] mended = scores.clone();
      mended[term] = 1;
      costs.put(criteria[term].name(), round(combine(mended) - actual));
    }
    return Collections.unmodifiableMap(costs);
  }

  /** A case's problem with each compared region narrowed to its best point. */
  public Values bestPoint(Values stored) {
    Map<String, Value> points = new HashMap<>();
    for (int i = 0; i < criteria.length; i++) {
      Value value = stored.get(criteria[i].name());
      if (value.isRegion()) {
        points.put(criteria[i].name(), criteria[i].bestPoint(asked[i], value));
      }
    }
    return points.isEmpty() ? stored : stored.with(points);
  }

  private @Nullable List<Pairing> pairings(int term, Value stored) {
    Measure measure = criteria[term].measure();
    if (!measure.isCostly() || !Similarity.tells(asked[term]) || !Similarity.tells(stored)) {
      return null;
    }
    Value point = criteria[term].bestPoint(asked[term], stored);
    return measure.pairings(criteria[term].bestPoint(point, asked[term]), point).orElse(null);
  }

  private @Nullable BestPoint inBox(Values problem, double total) {
    if (problem.regions() == 0) {
      return null;
    }
    Map<String, Value> points = new LinkedHashMap<>(bestPoint(problem).known());
    points
        .keySet()
        .removeIf(
            name ->
                points.getOrDefault(name, Value.ANY).isRegion() || !problem.get(name).isRegion());
    return points.isEmpty() ? null : new BestPoint(new Values(points), List.of(), total, total);
  }

  private Value[] valuesOf(Values stored) {
    Value[] values = new Value[criteria.length];
    for (int term = 0; term < values.length; term++) {
      values[term] = stored.get(criteria[term].name());
    }
    return values;
  }

  private double[] scores(Values stored) {
    return scores(stored, valuesOf(stored));
  }

  private double[] scores(Values stored, Value[] values) {
    double[] scores = new double[criteria.length];
    char[] beliefs = network == null ? new char[0] : network.beliefs(stored::get);
    for (int term = 0; term < scores.length; term++) {
      scores[term] = score(term, values[term], beliefs);
    }
    return scores;
  }

  /**
   * The attribute's own measure stays for two numbers in one range, and for a region that holds the
   * value.
   */
  private boolean isBelieved(int term, Value stored) {
    if (slots[term] < 0 || stored.equals(asked[term])) {
      return false;
    } else if (stored.isRegion()) {
      return criteria[term].score(asked[term], stored) < 1;
    }
    return stored instanceof Value.Flag
        || (stored instanceof Value.Symbol
            && !(criteria[term].attribute().type() instanceof Type.Moment))
        || requireNonNull(network).slot(criteria[term].name(), stored) != slots[term];
  }

  private double score(Part part, double[] scores) {
    return part.group == null
        ? scores[part.from]
        : part.group.aggregation().combine(scores, weights, part.from, part.to);
  }

  private static double sum(double[] numbers, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += numbers[i];
    }
    return sum;
  }
}
