package dev.precedent.cycle.reuse;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Firing;
import dev.precedent.model.Numbers;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.rules.Facts;
import dev.precedent.statistics.neural.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adjusts one number of each precedent to the problem, along a learned trend. It comes after the
 * {@code adapt} rules, and passes over a precedent whose number those have changed.
 */
final class Adjustment {
  /** So many attributes have a firing of their own. */
  private static final int NAMED = 8;

  private static final int DIGITS = 4;

  /** The part of their span by which an answer may lie beyond the known numbers. */
  private static final double BEYOND = 0.02;

  private final Trend trend;
  private final String target;
  private final List<Shortlist.Pick> picks = new ArrayList<>();
  private final List<Values> cases = new ArrayList<>();

  private Adjustment(Trend trend, List<Shortlist.Pick> all, Facts facts) {
    this.trend = trend;
    target = trend.fit().target();
    for (Shortlist.Pick pick : all) {
      Precedent cited = pick.match().precedent();
      Values solution = facts.adapted(cited).orElse(Values.NONE);
      if (solution.get(target) instanceof Value.Real own && own.equals(cited.basis().get(target))) {
        picks.add(pick);
        cases.add(pick.match().bestPoint().with(solution.known()));
      }
    }
  }

  /** With {@code shown}, each attribute's part is a firing; else the whole is one. */
  static void apply(List<Trend> trends, List<Shortlist.Pick> picks, Facts facts, boolean shown) {
    for (Trend trend : trends) {
      Adjustment adjustment = new Adjustment(trend, picks, facts);
      if (!adjustment.picks.isEmpty()) {
        facts.adjust(adjustment.firings(facts.problem(), shown));
      }
    }
  }

  /** Why a person should see an answer that trends have taken beyond every number on record. */
  static List<String> doubts(@Nullable Values answer, AnswerContext context) {
    List<String> doubts = new ArrayList<>(0);
    for (Trend trend : context.policy().trends()) {
      Attribute target = context.vocabulary().require(trend.fit().target());
      if (answer != null && answer.get(target.name()) instanceof Value.Real number) {
        context
            .experience(target)
            .filter(
                known ->
                    Math.max(known.low() - number.value(), number.value() - known.high())
                        > BEYOND * known.width())
            .ifPresent(
                known ->
                    doubts.add(
                        "The adjustments take %s to %s, but it is known only from %s to %s"
                            .formatted(
                                target.name(),
                                Numbers.rounded(number.value()),
                                Numbers.rounded(known.low()),
                                Numbers.rounded(known.high()))));
      }
    }
    return doubts;
  }

  private List<Firing> firings(Values problem, boolean shown) {
    Trend.Differences differences = trend.between(problem, cases);
    double[][] parts = shown ? differences.parts() : new double[0][];
    List<Integer> ranked =
        IntStream.range(0, parts.length)
            .mapToObj(f -> Map.entry(f, size(parts[f])))
            .filter(each -> each.getValue() > 0)
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    int named = ranked.size() > NAMED + 1 ? NAMED : ranked.size();
    double[] totals = differences.totals();
    double[] numbers =
        cases.stream().mapToDouble(each -> each.number(target).orElseThrow()).toArray();
    double[] sums = new double[totals.length];
    List<Firing> firings = new ArrayList<>();
    for (int at = 0; at < named; at++) {
      double[] part = parts[ranked.get(at)];
      boolean last = at == ranked.size() - 1;
      Arrays.setAll(sums, i -> last ? totals[i] : sums[i] + part[i]);
      firings.add(firing(trend.features().get(ranked.get(at)).name(), numbers, sums));
    }
    firings.add(firing("the other attributes", numbers, totals));
    firings.removeIf(each -> each.changes().isEmpty());
    return firings;
  }

  /** How much a feature moves the answer. */
  private double size(double[] part) {
    double size = 0;
    for (int i = 0; i < part.length; i++) {
      size += (picks.get(i).weight() + 1e-9) * Math.abs(part[i]);
    }
    return size;
  }

  /** Takes each number to where a difference puts the precedent's own. */
  private Firing firing(String cause, double[] numbers, double[] differences) {
    List<Firing.Change> changes = new ArrayList<>();
    for (int i = 0; i < numbers.length; i++) {
      double own = cases.get(i).number(target).orElseThrow();
      double moved = rounded(own, trend.fit().moved(own, differences[i]));
      if (moved != numbers[i]) {
        changes.add(
            new Firing.Change(
                target,
                new Value.Real(numbers[i]),
                new Value.Real(moved),
                picks.get(i).match().precedent().id()));
        numbers[i] = moved;
      }
    }
    return new Firing(
        Firing.adjusting(target) + cause,
        Learned.FILE,
        Firing.ADJUSTMENT,
        List.copyOf(changes),
        List.of());
  }

  /** To some digits of the numbers' spread, since they may all lie far from 0. */
  private double rounded(double own, double moved) {
    Trend.Fit fit = trend.fit();
    double spread = fit.log() ? Math.abs(own) * fit.deviation() : fit.deviation();
    if (own == moved || !Double.isFinite(moved)) {
      return own;
    }
    double scale =
        Math.pow(10, Math.max(-20, Math.min(20, DIGITS - Math.ceil(Math.log10(spread)))));
    return Math.rint(moved * scale) / scale + 0.0;
  }
}
