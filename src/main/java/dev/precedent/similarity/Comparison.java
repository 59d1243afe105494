package dev.precedent.similarity;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One problem, ready to be compared with many cases by one thread. */
public final class Comparison {
  private final Similarity similarity;
  private final Values problem;
  private final int[] places;
  private final Criterion[] criteria;
  private final Value[] asked;
  private final double[] weights;
  private final double[] scores;

  Comparison(Similarity similarity, Values problem) {
    this.similarity = similarity;
    this.problem = problem;
    List<Criterion> all = similarity.criteria();
    // Summed in the order of their names, so that the order of columns cannot change a digit.
    places =
        IntStream.range(0, all.size())
            .filter(i -> problem.get(all.get(i).name()).isKnown())
            .boxed()
            .sorted(Comparator.comparing(i -> all.get(i).name()))
            .mapToInt(Integer::intValue)
            .toArray();
    criteria = IntStream.of(places).mapToObj(all::get).toArray(Criterion[]::new);
    asked = Stream.of(criteria).map(c -> problem.get(c.name())).toArray(Value[]::new);
    weights = Stream.of(criteria).mapToDouble(Criterion::weight).toArray();
    scores = new double[places.length];
  }

  /** Rounds to twelve decimals, so that what is equal on paper is a tie here too. */
  public static double round(double score) {
    return Math.rint(score * 1e12) / 1e12;
  }

  /** Whether the problem gives no weighted attribute, so that nothing can be compared. */
  public boolean isEmpty() {
    return places.length == 0;
  }

  /** The similarity of a case, given its value for each of the similarity's criteria. */
  public double score(Value[] stored) {
    for (int i = 0; i < places.length; i++) {
      scores[i] = criteria[i].score(asked[i], stored[places[i]]);
    }
    return round(similarity.aggregation().combine(scores, weights));
  }

  /** The score of each compared attribute of a case's problem. */
  public Map<String, AttributeScore> explain(Values stored) {
    Map<String, AttributeScore> explained = new LinkedHashMap<>();
    for (Criterion criterion : similarity.criteria()) {
      Value query = problem.get(criterion.name());
      if (query.isKnown()) {
        Value value = stored.get(criterion.name());
        explained.put(
            criterion.name(),
            new AttributeScore(
                query, value, round(criterion.score(query, value)), criterion.weight()));
      }
    }
    return Collections.unmodifiableMap(explained);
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
}
