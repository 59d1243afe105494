package dev.precedent.retrieval;

import dev.precedent.model.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * The cases around a problem, well beyond its precedents. A few precedents often agree by chance,
 * and most of all when little is known; these show whether they did.
 */
public final class Surroundings {
  /** How many cases are heard. */
  static final int SIZE = 50;

  /** The most cases that are heard where they all tie. */
  private static final int TIES = 2_000;

  /** The case of rank r weighs 1 / (r + this). */
  private static final double SOFTNESS = 5;

  private final List<Neighbour> cases;
  private final List<Neighbour> listed;
  private final double[] proximities;

  /**
   * What they say of an answer.
   *
   * @param nearby its share among them, the nearer counting more
   * @param forest its share of the forest's proximity; a half without a forest
   * @param lead from -1 to 1, how much nearer its nearest case is than that of any other answer
   * @param distance one minus the similarity of the nearest case
   */
  public record Reading(double nearby, double forest, double lead, double distance) {
    /** Where there is no case. */
    public static final Reading NONE = new Reading(0.5, 0.5, 0, 1);
  }

  private Surroundings(List<Neighbour> cases, List<Neighbour> listed, double[] proximities) {
    this.cases = cases;
    this.listed = listed;
    this.proximities = proximities;
  }

  /**
   * Those of a query.
   *
   * @param listed its nearest cases as far as they are known, best first
   * @param proximities theirs, if there is a forest
   */
  static Surroundings of(CaseBase base, Query query, List<Neighbour> listed, double[] proximities) {
    CaseBase plain = base.unconstrained();
    List<Neighbour> nearest = listed.size() < SIZE ? plain.nearest(query.top(SIZE)) : listed;
    if (nearest.size() < SIZE) {
      return new Surroundings(nearest, listed, proximities);
    }
    // Ties go by id, and a file may be sorted by its answers: so all that tie are heard.
    double edge = nearest.get(SIZE - 1).similarity();
    boolean cut =
        nearest.get(SIZE / 5).similarity() == nearest.get(nearest.size() - 1).similarity();
    List<Neighbour> all = cut ? plain.nearest(query.top(TIES)) : nearest;
    return new Surroundings(
        all.stream().filter(each -> each.similarity() >= edge).toList(), listed, proximities);
  }

  /** Hears them on some categories. */
  public Reading on(Values answer) {
    Predicate<Neighbour> agrees =
        each ->
            answer.known().entrySet().stream()
                .allMatch(value -> each.value(value.getKey()).equals(value.getValue()));
    double[] weights = new double[2];
    double[] nearest = {Double.NaN, Double.NaN};
    for (int from = 0, to = 0; from < cases.size(); from = to) {
      double similarity = cases.get(from).similarity();
      double shared = 0;
      for (; to < cases.size() && cases.get(to).similarity() == similarity; to++) {
        shared += to < SIZE ? 1 / (to + SOFTNESS) : 0;
      }
      for (Neighbour each : cases.subList(from, to)) {
        int side = agrees.test(each) ? 1 : 0;
        weights[side] += each.standsFor() * shared / (to - from);
        nearest[side] = Double.isNaN(nearest[side]) ? 1 - similarity : nearest[side];
      }
    }
    double[] proximate = new double[2];
    for (int i = 0; i < proximities.length; i++) {
      proximate[agrees.test(listed.get(i)) ? 1 : 0] += proximities[i];
    }
    double farthest = cases.isEmpty() ? 1 : 1 - cases.get(cases.size() - 1).similarity();
    Arrays.setAll(nearest, side -> Double.isNaN(nearest[side]) ? farthest : nearest[side]);
    return new Reading(
        share(weights),
        share(proximate),
        1 - 2 * share(nearest),
        cases.isEmpty() ? 1 : 1 - cases.get(0).similarity());
  }

  private static double share(double[] sides) {
    return sides[0] + sides[1] > 0 ? sides[1] / (sides[0] + sides[1]) : 0.5;
  }
}
