package dev.precedent.maintenance;

import dev.precedent.knowledge.Agreement;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.store.CaseRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Judges cases as IB3 does: by their record, against the frequency of their class. */
public final class Ib3Acceptance {
  /** How many of the nearest cases are searched for an acceptable one. */
  public static final int SEARCHED = 50;

  private final Agreement agreement;
  private final Map<Values, Long> classes = new HashMap<>();
  private long all;

  /** Takes how many cases have each solution. */
  public Ib3Acceptance(Agreement agreement, Map<Values, Long> solutions) {
    this.agreement = agreement;
    solutions.forEach(this::count);
  }

  /**
   * The cases that an arrival tries: those up to the nearest acceptable one or, if there is none,
   * up to a random one. The last decides whether the arrival is stored.
   *
   * @param nearest the nearest cases, in order
   */
  public List<Case> tried(List<Case> nearest, Function<String, CaseRecord> lives, long seed) {
    int last =
        IntStream.range(0, nearest.size())
            .filter(i -> isAcceptable(nearest.get(i), lives.apply(nearest.get(i).id())))
            .findFirst()
            .orElseGet(
                () -> nearest.isEmpty() ? -1 : new SplittableRandom(seed).nextInt(nearest.size()));
    return nearest.subList(0, last + 1);
  }

  void count(Values solution, long more) {
    classes.merge(agreement.classOf(solution), more, Long::sum);
    all += more;
  }

  boolean isAcceptable(Case stored, CaseRecord life) {
    return WilsonInterval.isAcceptable(life.hits(), life.judged(), inClass(stored), all);
  }

  boolean isBad(Case stored, CaseRecord life) {
    return WilsonInterval.isBad(life.hits(), life.judged(), inClass(stored), all);
  }

  /** With one class, as for numbers alone, a case must be right more often than not. */
  private long inClass(Case stored) {
    return classes.size() < 2
        ? all / 2
        : classes.getOrDefault(agreement.classOf(stored.solution()), 0L);
  }
}
