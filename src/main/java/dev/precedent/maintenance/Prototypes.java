package dev.precedent.maintenance;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Policy;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.ProximityModels;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Selects the cases that best answer all the others. Each case lends weight to its neighbours, as
 * it would in their vote; a local search adds and drops cases while each saves enough squared
 * error.
 */
final class Prototypes {
  /** A prototype must save this much of one wrong answer. */
  private static final double WORTH = 0.1;

  /** The part of the cases that is expected to stay, which sets how far a vote will reach. */
  private static final double DENSITY = 0.12;

  /**
   * The weight of the prototypes that are out of reach, and the part of it that is taken to be
   * right.
   */
  private static final double FAR = 2;

  private static final double PRIOR = 0.3;

  private final List<Case> cases;
  private final double blend;

  /** For each case, the others in whose vote it would count. */
  private final List<List<Link>> links = new ArrayList<>();

  /**
   * For each case: the weight by similarity that it has from the prototypes, the right part of
   * that, and both by proximity.
   */
  private final double[][] sums;

  private final boolean[] chosen;

  /**
   * One case's weights in the vote on another's problem, in units of those of a case just out of
   * reach.
   */
  private record Link(int from, int to, float near, float proximate, float right) {}

  private Prototypes(WorkingSet working) {
    cases = working.solved();
    blend = working.knowledge.policy().picking().map(PrecedentSelection::blend).orElse(0.0);
    Map<String, Integer> places = new HashMap<>();
    for (Case each : cases) {
      places.put(each.id(), places.size());
      links.add(new ArrayList<>());
    }
    Runnable step = working.steps("Finding neighbours", cases.size());
    IntStream.range(0, cases.size())
        .parallel()
        .mapToObj(
            place -> {
              step.run();
              return linksTo(working, place, places);
            })
        .forEachOrdered(found -> found.forEach(link -> links.get(link.from).add(link)));
    sums = new double[cases.size()][4];
    chosen = new boolean[cases.size()];
  }

  static Set<String> select(WorkingSet working) {
    Prototypes search = new Prototypes(working);
    for (double bar = 100 * WORTH; bar > WORTH; bar *= 0.8) {
      search.pass(bar);
    }
    IntStream.range(0, 4).forEach(pass -> search.pass(WORTH));
    return IntStream.range(0, search.chosen.length)
        .filter(i -> search.chosen[i])
        .mapToObj(i -> search.cases.get(i).id())
        .collect(Collectors.toSet());
  }

  private List<Link> linksTo(WorkingSet working, int place, Map<String, Integer> places) {
    Case asked = cases.get(place);
    Policy policy = working.knowledge.policy();
    // The sharper the vote, the fewer of its precedents count.
    double counting =
        working.domain.k()
            / Math.max(1, policy.picking().map(PrecedentSelection::sharpness).orElse(1.0));
    int reach = (int) Math.min(Shortlist.SIZE, Math.max(5, counting) / DENSITY);
    Shortlist list =
        new Shortlist(
            working.base.unconstrained(),
            new Query(
                asked.problem(),
                reach,
                working.domain.similarity(),
                new Filter(0, null, asked.id()::equals)),
            new ProximityModels(policy.proximities().forest(), Optional.empty()));
    double[] similarities = list.scores().similarities();
    double[] proximities = list.scores().proximities();
    int count = Math.min(reach, similarities.length);
    double[] near =
        policy
            .picking()
            .map(
                vote ->
                    new PrecedentSelection(vote.sharpness(), 0, 0, 0).weigh(list.scores(), count))
            .orElseGet(
                () ->
                    DoubleStream.of(similarities)
                        .map(
                            each -> working.domain.weighting().weight(Math.min(each, 0.999)) + 1e-9)
                        .toArray());
    double faint = Math.max(1e-9, StatUtils.sum(proximities) / 200);
    return IntStream.range(0, similarities.length)
        .filter(i -> i < count || proximities[i] > faint)
        .mapToObj(
            i -> {
              int from = requireNonNull(places.get(list.cases().get(i).id()));
              int times = cases.get(from).standsFor();
              return new Link(
                  from,
                  place,
                  (float) (times * near[i] / near[count - 1]),
                  (float) (times * proximities[i] / faint),
                  rightness(working, cases.get(from).solution(), asked.solution()));
            })
        .toList();
  }

  /** The right class counts for much, even where the numbers beside it differ. */
  private static float rightness(WorkingSet working, Values given, Values wanted) {
    return working.agreement.holds(given, wanted)
        ? 1
        : working.domain.vocabulary().hasClasses()
                && working.agreement.classOf(given).equals(working.agreement.classOf(wanted))
            ? 0.75f
            : 0;
  }

  /** Adds each case that saves more than the bar, and drops each prototype that saves less. */
  private void pass(double bar) {
    for (int place = 0; place < chosen.length; place++) {
      int sign = chosen[place] ? -1 : 1;
      double saved = 0;
      for (Link link : links.get(place)) {
        saved += sign * cases.get(link.to).standsFor() * (loss(link, 0) - loss(link, sign));
      }
      if ((saved > bar) != chosen[place]) {
        chosen[place] = !chosen[place];
        for (Link link : links.get(place)) {
          double[] sum = sums[link.to];
          sum[0] += sign * link.near;
          sum[1] += link.right * sign * link.near;
          sum[2] += sign * link.proximate;
          sum[3] += link.right * sign * link.proximate;
        }
      }
    }
  }

  /** The squared lack of support for a case's solution, were a link added so many times. */
  private double loss(Link link, int times) {
    double[] sum = sums[link.to];
    double right = link.right * times;
    double near = (sum[1] + right * link.near + FAR * PRIOR) / (sum[0] + times * link.near + FAR);
    double proximate =
        (sum[3] + right * link.proximate + FAR * near) / (sum[2] + times * link.proximate + FAR);
    double lack = 1 - (1 - blend) * near - blend * proximate;
    return lack * lack;
  }
}
