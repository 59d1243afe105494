package dev.precedent;

import dev.precedent.authoring.CheckReport;
import dev.precedent.authoring.Scenario;
import dev.precedent.authoring.ScenarioFiles;
import dev.precedent.authoring.TestReport;
import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.CalibrationFile;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Learned;
import dev.precedent.model.Fault;
import dev.precedent.model.Mistakes;
import dev.precedent.rules.WrittenRule;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One reading of a domain's knowledge, with all its mistakes.
 *
 * @param knowledge what is sound of it
 * @param rules the rules of all its contexts
 * @param scenarios its sound scenarios
 */
record Checked(
    Optional<Knowledge> knowledge,
    List<WrittenRule> rules,
    List<Scenario> scenarios,
    Mistakes mistakes) {
  static Checked read(Path folder) {
    Mistakes mistakes = new Mistakes();
    return Knowledge.salvage(folder, mistakes)
        .map(knowledge -> of(knowledge, mistakes).withScenariosIn(folder))
        .orElseGet(() -> new Checked(Optional.empty(), List.of(), List.of(), mistakes));
  }

  /** Knowledge without scenarios. */
  static Checked of(Knowledge knowledge) {
    return of(knowledge, new Mistakes());
  }

  Checked withScenariosIn(Path folder) {
    List<String> names = rules.stream().map(WrittenRule::name).distinct().toList();
    return new Checked(
        knowledge,
        rules,
        ScenarioFiles.read(folder, knowledge.orElseThrow().authored(), names, mistakes),
        mistakes);
  }

  CheckReport report() {
    return new CheckReport(
        mistakes.problems(), mistakes.warnings(), (int) own().count(), scenarios.size());
  }

  /** The stored cases are opened only if some scenario has none of its own. */
  TestReport test(Function<Knowledge, Workspace> stored) {
    if (!mistakes.problems().isEmpty()) {
      return TestReport.of(mistakes.problems());
    }
    Knowledge sound = knowledge.orElseThrow();
    boolean needsStore = scenarios.stream().anyMatch(each -> each.cases().isEmpty());
    try (Workspace workspace =
        needsStore ? stored.apply(sound) : Workspace.holding(sound, new Cycles(), List.of())) {
      ScenarioRunner runner = new ScenarioRunner(workspace);
      List<TestReport.Result> results = scenarios.stream().map(runner::run).toList();
      return new TestReport(
          results,
          own()
              .filter(rule -> !runner.hasFired(rule.name()))
              .map(rule -> new TestReport.NeverFired(rule.name(), rule.file(), rule.line()))
              .toList(),
          List.of());
    }
  }

  private static Checked of(Knowledge knowledge, Mistakes mistakes) {
    if (mistakes.problems().isEmpty()) {
      knowledge
          .policy()
          .warnings()
          .forEach(
              warning ->
                  mistakes.warn(
                      Fault.of(
                          warning.contains(CalibrationFile.FILE)
                              ? CalibrationFile.FILE
                              : Learned.FILE,
                          warning)));
    }
    return new Checked(
        Optional.of(knowledge), Cycle.check(knowledge, mistakes), List.of(), mistakes);
  }

  private Stream<WrittenRule> own() {
    return rules.stream().filter(rule -> !rule.ours());
  }
}
