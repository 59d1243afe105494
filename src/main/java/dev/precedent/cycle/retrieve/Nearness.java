package dev.precedent.cycle.retrieve;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * How near stored cases are to one problem: 1 where nothing that counts differs, and 0 from the
 * distance of its fifth neighbour on. A finding that only one of the two has is a difference. A
 * case is as near as the authored or the learned similarity makes it, whichever says more.
 */
public final class Nearness {
  /** From here on, a case is close enough that a person would expect it to count. */
  public static final double CLOSE = 0.5;

  /** From here on, it is as good as the same problem. */
  static final double TWIN = 0.9;

  private static final int SEARCHED = 25;
  private static final int NEIGHBOURS = 5;

  /** The least reach, where the cases are too few to show one. */
  private static final double SPARSE = 0.1;

  /** A number that is within this part of its size or range is close, however dense the cases. */
  private static final double WHISKER = 0.03;

  /** But never one that is more than this part of its range away. */
  private static final double WIDEST = 0.15;

  private final AnswerContext context;
  private final Query query;
  private final Values problem;
  private final Map<Similarity, Double> reaches = new LinkedHashMap<>();

  /** The cases around the problem. */
  final List<Near> around = new ArrayList<>();

  /** A case, and how near it is. */
  public record Near(Neighbour found, Case stored, double nearness) {}

  Nearness(AnswerContext context, Query query) {
    this.context = context;
    this.query = query;
    problem = context.cases().vocabulary().derive(query.problem());
    CaseBase cases = context.cases().unconstrained();
    Map<String, Neighbour> all = new LinkedHashMap<>();
    for (Similarity each :
        new LinkedHashSet<>(List.of(context.policy().authored(), query.similarity()))) {
      Similarity similarity = cases.fit(each);
      List<Neighbour> nearest =
          cases.nearest(new Query(query.problem(), SEARCHED, similarity, query.filter()));
      nearest.forEach(one -> all.putIfAbsent(one.id(), one));
      double[] distances =
          nearest.stream()
              .map(one -> one.toCase().problem())
              .distinct()
              .limit(NEIGHBOURS)
              .mapToDouble(other -> distance(similarity, other))
              .sorted()
              .toArray();
      double farthest = distances.length == 0 ? 0 : distances[distances.length - 1];
      reaches.put(
          similarity, distances.length < NEIGHBOURS ? Math.max(SPARSE, farthest) : farthest);
    }
    all.values().forEach(one -> around.add(of(one)));
  }

  /** The nearest of some other cases, under either similarity. */
  List<Near> among(CaseBase cases) {
    Map<String, Near> found = new LinkedHashMap<>();
    for (Similarity similarity : reaches.keySet()) {
      cases
          .nearest(new Query(query.problem(), SEARCHED, similarity, query.filter()))
          .forEach(one -> found.computeIfAbsent(one.id(), any -> of(one)));
    }
    return List.copyOf(found.values());
  }

  private Near of(Neighbour found) {
    Case stored = found.toCase();
    double nearness = byWhiskers(stored.problem());
    for (Map.Entry<Similarity, Double> each : reaches.entrySet()) {
      double distance = distance(each.getKey(), stored.problem());
      nearness = Math.max(nearness, distance == 0 ? 1 : 1 - distance / each.getValue());
    }
    return new Near(found, stored, stored.isPoint() ? nearness : 0);
  }

  private double distance(Similarity similarity, Values other) {
    Values derived = context.cases().vocabulary().derive(other);
    return other.equals(query.problem())
        ? 0
        : 1
            - Math.min(
                similarity.against(problem).score(derived),
                similarity.against(derived).score(problem));
  }

  private double byWhiskers(Values other) {
    double most = 0;
    for (Criterion criterion : context.policy().authored().criteria()) {
      for (Attribute input : context.vocabulary().inputsOf(criterion.attribute()).toList()) {
        Value own = problem.get(input.name());
        Value theirs = other.get(input.name());
        if (own instanceof Value.Real one && theirs instanceof Value.Real two) {
          double width = context.experience(input).map(Type.Range::width).orElse(0.0);
          double whisker =
              Math.min(WHISKER * Math.max(Math.abs(two.value()), width), WIDEST * width);
          most =
              one.equals(two)
                  ? most
                  : Math.max(most, Math.abs(one.value() - two.value()) / whisker);
        } else if (!input.isVirtual() && !own.equals(theirs)) {
          return 0;
        }
      }
    }
    return most > 1 ? 0 : 1 - (1 - CLOSE) * most;
  }
}
