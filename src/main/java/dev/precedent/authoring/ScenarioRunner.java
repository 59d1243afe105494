package dev.precedent.authoring;

import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.Request;
import dev.precedent.decisions.DecisionMaker;
import dev.precedent.decisions.Verdicts;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Maintainer;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.model.Verdict;
import dev.precedent.model.explanation.Unfired;
import dev.precedent.model.words.Spelling;
import dev.precedent.workspace.CycleCache;
import dev.precedent.workspace.Workspace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs scenarios through the cycle. One with its own cases gets a store in memory. */
final class ScenarioRunner {
  private final Workspace stored;
  private final Set<String> fired = new HashSet<>();

  /** It only reads the workspace's store. */
  ScenarioRunner(Workspace stored) {
    this.stored = stored;
  }

  TestReport.Result run(Scenario scenario) {
    long start = System.nanoTime();
    List<TestReport.Difference> differences = List.of();
    String error = "";
    try {
      Observed seen = observe(scenario, stored);
      fired.addAll(seen.fired());
      differences = differences(scenario, seen);
      error = seen.decision().map(made -> unused(scenario, made)).orElse("");
    } catch (RuleException | InputException e) {
      error = String.valueOf(e.getMessage());
    }
    return new TestReport.Result(
        scenario.name(),
        scenario.file(),
        scenario.line(),
        differences,
        error,
        (System.nanoTime() - start) / 1e9);
  }

  /** A result that no task took would make the scenario test another path than its author meant. */
  private static String unused(Scenario scenario, Decision made) {
    return scenario.results().stream()
        .filter(
            given ->
                made.process().tasks().stream()
                    .noneMatch(
                        taken ->
                            Spelling.isAmong(given.name(), List.of(taken.name(), taken.task()))))
        .findFirst()
        .map(given -> "the process never waited for " + Spelling.quote(given.name()) + ".")
        .orElse("");
  }

  boolean hasFired(String rule) {
    return fired.contains(rule);
  }

  private List<TestReport.Difference> differences(Scenario scenario, Observed seen) {
    List<String> silent =
        scenario.expectations().stream()
            .map(Expectation::rule)
            .filter(rule -> !rule.isEmpty() && !seen.fired().contains(rule))
            .toList();
    Map<String, String> why = new HashMap<>();
    for (Unfired each :
        new CycleCache()
            .whyNot(
                stored.general().knowledge(),
                silent,
                traced -> observe(scenario, stored.compiledBy(traced)))) {
      why.put(each.rule(), each.file() + ":" + each.line() + ": " + each.reason());
    }
    return scenario.expectations().stream()
        .flatMap(
            wanted ->
                wanted.otherwise().apply(seen).stream()
                    .map(
                        actual ->
                            new TestReport.Difference(
                                wanted.line(),
                                wanted.subject(),
                                wanted.expected(),
                                actual,
                                why.getOrDefault(wanted.rule(), ""))))
        .toList();
  }

  private static Observed observe(Scenario scenario, Workspace base) {
    if (scenario.cases().isEmpty()) {
      Workspace view = base.in(scenario.context());
      Decision decision =
          view.edition().answer(request(scenario, view), Purpose.DRY_RUN).decision();
      return observed(decision, decision);
    }
    try (Workspace own =
        Workspace.holding(
            base.general().knowledge().uncalibrated(), base.cycles(), scenario.cases().get())) {
      if (scenario.problem().isEmpty()) {
        Batch batch = new Maintainer(own, Progress.NONE).maintain(true);
        return new Observed(
            Optional.empty(),
            Optional.empty(),
            batch.proposals(),
            Stream.concat(batch.proposals().stream(), batch.refused().stream())
                .map(Proposal::rule)
                .toList());
      }
      Workspace view = own.in(scenario.context());
      Decision decision = new DecisionMaker(view).rehearse(request(scenario, view));
      return observed(
          decision,
          scenario
              .confirm()
              .map(held -> new Verdicts(view).give(decision.id(), Verdict.CONFIRM, held, Note.NONE))
              .orElse(decision));
    }
  }

  private static Request request(Scenario scenario, Workspace view) {
    Request today = view.request(scenario.problem().orElseThrow().known());
    return new Request(today.problem(), scenario.date().orElse(today.date()), scenario.results());
  }

  private static Observed observed(Decision first, Decision last) {
    return new Observed(
        Optional.of(first),
        last.outcome(),
        List.of(),
        last.rules().stream().map(Firing::name).toList());
  }
}
