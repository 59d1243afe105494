package dev.precedent;

import dev.precedent.authoring.Expectation;
import dev.precedent.authoring.Observed;
import dev.precedent.authoring.Scenario;
import dev.precedent.authoring.TestReport;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.Unfired;
import dev.precedent.rules.Inquest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs scenarios through a reasoner. One with its own cases gets a store in memory. */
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
        Inquest.hold(
            silent, inquest -> observe(scenario, stored.compiledBy(new Cycles(inquest))))) {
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
      Decision decision =
          new Reasoner(base)
              .in(scenario.context())
              .dryRun(scenario.problem().orElseThrow().known());
      return observed(decision, decision);
    }
    try (Reasoner own =
        new Reasoner(
            Workspace.holding(
                base.general().knowledge.uncalibrated(), base.cycles, scenario.cases().get()))) {
      if (scenario.problem().isEmpty()) {
        Batch batch = own.maintenance().maintain(Maintenance.Mode.APPLY);
        return new Observed(
            Optional.empty(),
            Optional.empty(),
            batch.proposals(),
            Stream.concat(batch.proposals().stream(), batch.refused().stream())
                .map(Proposal::rule)
                .toList());
      }
      Reasoner reasoner = own.in(scenario.context());
      Decision decision = reasoner.solve(scenario.problem().get().known());
      return observed(
          decision,
          scenario.confirm().map(held -> reasoner.confirm(decision.id(), held)).orElse(decision));
    }
  }

  private static Observed observed(Decision first, Decision last) {
    return new Observed(
        Optional.of(first),
        last.outcome(),
        List.of(),
        last.rules().stream().map(Firing::name).toList());
  }
}
