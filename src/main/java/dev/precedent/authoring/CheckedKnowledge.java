package dev.precedent.authoring;

import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Fault;
import dev.precedent.rules.WrittenRule;
import dev.precedent.workspace.CycleCache;
import dev.precedent.workspace.Workspace;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One reading of a domain's knowledge, with all its mistakes.
 *
 * @param knowledge what is sound of it
 * @param rules the rules of all its contexts
 * @param scenarios its sound scenarios
 * @param off the built-in rules that it does without
 */
public record CheckedKnowledge(
    Optional<Knowledge> knowledge,
    List<WrittenRule> rules,
    List<Scenario> scenarios,
    List<String> off,
    FaultCollector mistakes) {
  public static CheckedKnowledge read(Path folder) {
    FaultCollector mistakes = new FaultCollector();
    return Knowledge.salvage(folder, mistakes)
        .map(knowledge -> of(knowledge, mistakes).withScenariosIn(folder))
        .orElseGet(
            () ->
                new CheckedKnowledge(Optional.empty(), List.of(), List.of(), List.of(), mistakes));
  }

  /** Knowledge without scenarios. */
  public static CheckedKnowledge of(Knowledge knowledge) {
    return of(knowledge, new FaultCollector());
  }

  public CheckedKnowledge withScenariosIn(Path folder) {
    List<String> names = rules.stream().map(WrittenRule::name).distinct().toList();
    return new CheckedKnowledge(
        knowledge,
        rules,
        ScenarioFiles.read(folder, knowledge.orElseThrow().authored(), names, mistakes),
        off,
        mistakes);
  }

  public CheckReport report() {
    return new CheckReport(
        mistakes.problems(), mistakes.warnings(), (int) own().count(), scenarios.size(), off);
  }

  /** The stored cases are opened only if some scenario has none of its own. */
  public TestReport test(Function<Knowledge, Workspace> stored) {
    if (!mistakes.problems().isEmpty()) {
      return TestReport.of(mistakes.problems());
    }
    Knowledge sound = knowledge.orElseThrow();
    boolean needsStore = scenarios.stream().anyMatch(each -> each.cases().isEmpty());
    try (Workspace workspace =
        needsStore ? stored.apply(sound) : Workspace.holding(sound, new CycleCache(), List.of())) {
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

  private static CheckedKnowledge of(Knowledge knowledge, FaultCollector mistakes) {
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
    Set<String> off = new LinkedHashSet<>();
    List<WrittenRule> rules = Cycle.check(knowledge, mistakes, off);
    return new CheckedKnowledge(
        Optional.of(knowledge), rules, List.of(), List.copyOf(off), mistakes);
  }

  private Stream<WrittenRule> own() {
    return rules.stream().filter(rule -> !rule.ours());
  }
}
