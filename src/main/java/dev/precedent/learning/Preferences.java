package dev.precedent.learning;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.store.DecisionRows;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads, from corrected and reordered decisions, which cases reviewers found the better precedents.
 */
final class Preferences {
  private static final int DECISIONS = 2_000;

  /** How many cases on each side of a correction are compared. */
  private static final int SIDE = 3;

  private final Domain domain;
  private final Map<String, Case> current;
  private final Supplier<CaseBase> base;
  private final List<Preference> found = new ArrayList<>();

  private Preferences(Workspace.Edition edition, List<Case> cases) {
    domain = edition.knowledge().authored();
    current = cases.stream().collect(Collectors.toMap(Case::id, each -> each));
    base = edition::cases;
  }

  /** Those of the latest such decisions, on the cases that are still current. */
  static List<Preference> read(Workspace workspace, Workspace.Edition edition, List<Case> cases) {
    Preferences preferences = new Preferences(edition, cases);
    workspace
        .store()
        .read(tables -> tables.decisions().judged(DECISIONS))
        .forEach(preferences::add);
    return List.copyOf(preferences.found);
  }

  private void add(DecisionRows.Judged judged) {
    Decision decision = judged.decision();
    Values problem =
        domain
            .vocabulary()
            .fitting(new Case(decision.id(), decision.problem(), Values.NONE))
            .map(Case::problem)
            .orElse(null);
    if (problem == null) {
      return;
    }
    List<Case> cited = cases(decision.precedents().stream().map(Precedent::id));
    List<Case> ranked = cases(judged.ranking().stream());
    for (int i = 0; i < ranked.size(); i++) {
      List<Case> above = ranked.subList(0, i + 1);
      Stream<Case> below =
          Stream.concat(ranked.stream(), cited.stream()).filter(each -> !above.contains(each));
      prefer(decision, problem, List.of(ranked.get(i)), below.distinct().limit(2L * SIDE).toList());
    }
    if (ranked.isEmpty()) {
      decision
          .outcome()
          .map(Outcome::solution)
          .ifPresent(truth -> corrected(decision, problem, cited, truth));
    }
  }

  private void corrected(Decision decision, Values problem, List<Case> cited, Values truth) {
    Vocabulary vocabulary = domain.vocabulary();
    if (!vocabulary.hasClasses()) {
      String name = domain.vocabulary().solution().get(0).name();
      ToDoubleFunction<Case> error =
          each ->
              domain.composites().isEmpty()
                  ? Math.abs(
                      each.solution().number(name).orElse(Double.NaN)
                          - truth.number(name).orElse(Double.NaN))
                  : -domain.composites().stream()
                      .mapToDouble(
                          part ->
                              part.likeness(
                                  each.solution().get(part.name()), truth.get(part.name())))
                      .sum();
      List<Case> sorted =
          cited.stream()
              .filter(each -> !Double.isNaN(error.applyAsDouble(each)))
              .sorted(Comparator.comparingDouble(error))
              .toList();
      int side = Math.min(SIDE, sorted.size() / 2);
      prefer(
          decision,
          problem,
          sorted.subList(0, side),
          sorted.subList(sorted.size() - side, sorted.size()));
      return;
    }
    Values wanted = vocabulary.classOf(truth);
    Filter right = new Filter(0, Filter.having(wanted), decision.id()::equals);
    prefer(
        decision,
        problem,
        cases(
            base.get().nearest(new Query(problem, SIDE, domain.similarity(), right)).stream()
                .map(Neighbour::id)),
        cited.stream()
            .filter(each -> !vocabulary.classOf(each.solution()).equals(wanted))
            .limit(SIDE)
            .toList());
  }

  private void prefer(Decision decision, Values problem, List<Case> better, List<Case> worse) {
    better.forEach(
        one ->
            worse.forEach(
                other ->
                    found.add(
                        new Preference(decision.id(), problem, one.problem(), other.problem()))));
  }

  private List<Case> cases(Stream<String> ids) {
    return ids.flatMap(id -> Stream.ofNullable(current.get(id))).toList();
  }
}
