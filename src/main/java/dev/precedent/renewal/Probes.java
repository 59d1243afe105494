package dev.precedent.renewal;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.Request;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Filter;
import dev.precedent.store.Tables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Real problems to put to two versions.
 *
 * @param arrivals by id, the revision in which each case came that a problem may be older than
 */
record Probes(List<Probe> all, Map<String, Long> arrivals) {
  /** The most outcomes that are kept from a candidate's learning. */
  private static final int HELD_BACK = 300;

  /** The most problems that are answered. */
  private static final int MOST = 1_000;

  /**
   * One problem, in today's names.
   *
   * @param asked with what held for it, if that is known
   * @param revision that of the cases when it was asked
   */
  record Probe(Case asked, String context, LocalDate date, long revision) {
    static Probe of(Decision decision, LongFunction<UnaryOperator<Values>> translations) {
      UnaryOperator<Values> today = translations.apply(decision.revision());
      return new Probe(
          new Case(
              decision.id(),
              today.apply(
                  decision
                      .restated()
                      .without(
                          requireNonNullElse(decision.newValues(), Values.NONE).known().keySet())),
              today.apply(decision.standingOutcome().map(Outcome::solution).orElse(Values.NONE))),
          decision.context(),
          LocalDate.parse(decision.date()),
          decision.revision());
    }

    static Probe of(Case stored, long revision) {
      return new Probe(stored, "", Request.today(), revision);
    }
  }

  /**
   * The later half of the outcomes and cases that have come since a revision, which leaves the
   * earlier half to learn from.
   */
  static Probes heldBack(Tables tables, long revision) {
    Probes unseen = outcomesSince(tables, revision, 2 * HELD_BACK);
    int count = Math.min(unseen.all.size() / 2, (int) tables.cases().count() / 4);
    List<Probe> later = unseen.all.subList(unseen.all.size() - count, unseen.all.size());
    Map<String, Long> withheld = new HashMap<>(unseen.arrivals);
    withheld
        .keySet()
        .retainAll(later.stream().map(each -> each.asked.id()).collect(Collectors.toSet()));
    return new Probes(later, withheld);
  }

  /** The latest of them all. */
  static Probes outcomesSince(Tables tables, long revision) {
    return outcomesSince(tables, revision, MOST);
  }

  /** The latest decisions since a time, with an outcome or without. */
  static Probes decisionsSince(Tables tables, String time, long revision) {
    LongFunction<UnaryOperator<Values>> today = tables.batches().translations();
    List<Probe> probes =
        new ArrayList<>(
            tables.decisions().latest(MOST, each -> each).stream()
                .filter(
                    each ->
                        each.revision() >= revision
                            && each.created().compareTo(time) >= 0
                            && each.supersededBy() == null)
                .map(each -> Probe.of(each, today))
                .toList());
    Collections.reverse(probes);
    return new Probes(probes, tables.survey().arrivalsAfter(revision));
  }

  /** Hides a problem's own case, and those that came after it was asked. */
  Filter visibleTo(Probe probe) {
    return new Filter(
        0,
        null,
        id -> id.equals(probe.asked.id()) || arrivals.getOrDefault(id, 0L) > probe.revision);
  }

  private static Probes outcomesSince(Tables tables, long revision, int limit) {
    // The first import is what a domain is made from, even one that has learned nothing.
    long seen = Math.max(1, revision);
    Map<String, Long> arrivals = tables.survey().arrivalsAfter(seen);
    LongFunction<UnaryOperator<Values>> today = tables.batches().translations();
    List<Decision> judged = tables.outcomes().latestJudged(limit);
    Map<String, Probe> probes = new LinkedHashMap<>();
    arrivals.keySet().stream()
        .skip(Math.max(0, arrivals.size() - limit))
        .forEach(
            id ->
                tables
                    .cases()
                    .current(id)
                    .filter(
                        each ->
                            each.canAnswer()
                                && each.isPoint()
                                && !tables.batches().isMaintenance(arrivals.getOrDefault(id, 0L)))
                    .ifPresent(
                        each -> probes.put(id, Probe.of(each, arrivals.getOrDefault(id, 0L) - 1))));
    for (int i = judged.size() - 1; i >= 0; i--) {
      Probe probe = Probe.of(judged.get(i), today);
      if ((arrivals.containsKey(probe.asked.id()) || probe.revision >= seen)
          && !probe.asked.solution().isEmpty()) {
        probes.put(probe.asked.id(), probe);
      }
    }
    List<Probe> ordered =
        probes.values().stream()
            .sorted(
                Comparator.comparingLong(
                    each -> arrivals.getOrDefault(each.asked.id(), each.revision + 1)))
            .toList();
    return new Probes(
        ordered.subList(Math.max(0, ordered.size() - limit), ordered.size()), arrivals);
  }
}
