package dev.precedent.maintenance;

import dev.precedent.knowledge.Policy;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.ProximityModels;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.workspace.MemoryBudget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  private static final int LINK_BYTES = 20;

  /**
   * The places of a case's sums: the weight by similarity that it has from the prototypes, the
   * right part of that, and both by proximity; its loss under those; and how many cases it stands
   * for.
   */
  private static final int NEAR = 0;

  private static final int NEAR_RIGHT = 1;
  private static final int PROXIMATE = 2;
  private static final int PROXIMATE_RIGHT = 3;
  private static final int LOSS = 4;
  private static final int COUNT = 5;
  private static final int SUMS = 6;

  private final List<Case> cases;

  /** Each case's solution, with equal ones shared, and how many cases it stands for. */
  private final List<Values> solutions;

  private final int[] counts;
  private final double blend;

  /** For each case, the others in whose vote it would count. */
  private final Links[] links;

  /** {@link #SUMS} figures for each case, side by side, since each link reads them all. */
  private final double[] sums;

  private final boolean[] chosen;

  /**
   * One case's weights in the vote on another's problem, in units of those of a case just out of
   * reach.
   */
  private record Link(int from, float near, float proximate, float right) {}

  /** The links from one case. There are millions in all, so they lie in arrays. */
  private static final class Links {
    int size;

    /** Where the other case's sums begin. */
    int[] to = {};

    float[] near = {};
    float[] proximate = {};
    float[] right = {};

    void add(Link link, int at) {
      if (size == to.length) {
        int room = size + size / 4 + 16;
        to = Arrays.copyOf(to, room);
        near = Arrays.copyOf(near, room);
        proximate = Arrays.copyOf(proximate, room);
        right = Arrays.copyOf(right, room);
      }
      to[size] = at;
      near[size] = link.near;
      proximate[size] = link.proximate;
      right[size++] = link.right;
    }
  }

  private Prototypes(WorkingSet working, SolvedCases solved) {
    cases = solved.cases;
    blend = working.knowledge.policy().picking().map(PrecedentSelection::blend).orElse(0.0);
    links = Stream.generate(Links::new).limit(cases.size()).toArray(Links[]::new);
    sums = new double[cases.size() * SUMS];
    chosen = new boolean[cases.size()];
    Map<Values, Values> shared = new HashMap<>();
    solutions =
        cases.stream().map(each -> shared.computeIfAbsent(each.solution(), same -> same)).toList();
    counts = cases.stream().mapToInt(Case::standsFor).toArray();
    // Cases that are searched one after another are near, and so will their sums be.
    AtomicInteger next = new AtomicInteger();
    solved.searchAround(
        place -> linksTo(working, solved, place),
        (found, place) -> {
          int at = next.getAndAdd(SUMS);
          sums[at + COUNT] = counts[place];
          sums[at + LOSS] = loss(at, 0, 0, 0);
          found.forEach(link -> links[link.from].add(link, at));
        });
  }

  static Set<String> select(WorkingSet working) {
    SolvedCases solved = new SolvedCases(working);
    return MemoryBudget.within(
        (long) solved.cases.size() * reach(working) * LINK_BYTES,
        "to choose prototypes among " + Spelling.count(solved.cases.size(), "case"),
        () -> new Prototypes(working, solved).select());
  }

  private Set<String> select() {
    for (double bar = 100 * WORTH; bar > WORTH; bar *= 0.8) {
      pass(bar);
    }
    IntStream.range(0, 4).forEach(pass -> pass(WORTH));
    return IntStream.range(0, chosen.length)
        .filter(i -> chosen[i])
        .mapToObj(i -> cases.get(i).id())
        .collect(Collectors.toSet());
  }

  /**
   * How many of a case's nearest may come to vote on it. The sharper the vote, the fewer of its
   * precedents count.
   */
  private static int reach(WorkingSet working) {
    double sharpness =
        working.knowledge.policy().picking().map(PrecedentSelection::sharpness).orElse(1.0);
    return (int)
        Math.min(
            Shortlist.SIZE, Math.max(5, working.domain.k() / Math.max(1, sharpness)) / DENSITY);
  }

  private List<Link> linksTo(WorkingSet working, SolvedCases solved, int place) {
    Case asked = cases.get(place);
    Policy policy = working.knowledge.policy();
    int reach = reach(working);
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
    IdentityHashMap<Values, Float> rights = new IdentityHashMap<>();
    return IntStream.range(0, similarities.length)
        .filter(i -> i < count || proximities[i] > faint)
        .mapToObj(
            i -> {
              int from = solved.place(list.cases().get(i).id());
              int times = counts[from];
              return new Link(
                  from,
                  (float) (times * near[i] / near[count - 1]),
                  (float) (times * proximities[i] / faint),
                  rights.computeIfAbsent(
                      solutions.get(from), given -> rightness(working, given, asked.solution())));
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
      Links own = links[place];
      double saved = 0;
      for (int i = 0; i < own.size; i++) {
        int at = own.to[i];
        saved +=
            sign
                * sums[at + COUNT]
                * (sums[at + LOSS]
                    - loss(at, sign * own.near[i], sign * own.proximate[i], own.right[i]));
      }
      if ((saved > bar) != chosen[place]) {
        chosen[place] = !chosen[place];
        for (int i = 0; i < own.size; i++) {
          int at = own.to[i];
          sums[at + NEAR] += sign * own.near[i];
          sums[at + NEAR_RIGHT] += own.right[i] * sign * own.near[i];
          sums[at + PROXIMATE] += sign * own.proximate[i];
          sums[at + PROXIMATE_RIGHT] += own.right[i] * sign * own.proximate[i];
          sums[at + LOSS] = loss(at, 0, 0, 0);
        }
      }
    }
  }

  /**
   * The squared lack of support for a case's solution, were some weights added of which a part is
   * right.
   */
  private double loss(int at, double moreNear, double moreProximate, double right) {
    double near =
        (sums[at + NEAR_RIGHT] + right * moreNear + FAR * PRIOR)
            / (sums[at + NEAR] + moreNear + FAR);
    double proximate =
        (sums[at + PROXIMATE_RIGHT] + right * moreProximate + FAR * near)
            / (sums[at + PROXIMATE] + moreProximate + FAR);
    double lack = 1 - (1 - blend) * near - blend * proximate;
    return lack * lack;
  }
}
