package dev.precedent.cycle;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.ProcessFile;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.RuleException;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.support.Background;
import dev.precedent.support.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One process with the rules that it runs, compiled and free of mistakes.
 *
 * @param rules the rules
 * @param engine the process
 */
record CompiledProcess(RuleBase rules, Engine engine) {
  private static final List<String> PROCESSES = List.of(Knowledge.PROCESS, Knowledge.MAINTENANCE);

  private static final int KEPT = 8;

  /** Those that are used most, by a hash of all that they were made from. */
  private static final Cache<String, Supplier<CompiledProcess>> COMPILED =
      Caffeine.newBuilder().maximumSize(KEPT).build();

  /**
   * Compiles {@code cycle.bpmn} or {@code maintain.bpmn} with the rules. Versions, contexts and
   * reasoners that have the same share one.
   *
   * @throws RuleException with every mistake in either
   */
  static CompiledProcess of(Knowledge knowledge, String process, WhyNotTracer tracer) {
    List<String> paths =
        process.equals(Knowledge.PROCESS) ? knowledge.rulePaths() : knowledge.allRulePaths();
    Supplier<CompiledProcess> compiling =
        new Lazy<>(() -> compile(knowledge, process, paths, tracer));
    if (tracer != WhyNotTracer.NONE) {
      return compiling.get();
    }
    Map<String, byte[]> sources =
        Stream.of(paths, PROCESSES, List.of(Domain.FILE))
            .flatMap(List::stream)
            .collect(Collectors.toMap(path -> path, knowledge::content));
    return COMPILED.get(process + KnowledgeFiles.version(sources), key -> compiling).get();
  }

  private static CompiledProcess compile(
      Knowledge knowledge, String process, List<String> paths, WhyNotTracer tracer) {
    FaultCollector mistakes = new FaultCollector();
    Supplier<ProcessFile> file = Background.start(() -> new ProcessFile(knowledge, process));
    Optional<RuleBase> rules =
        RuleBase.compile(knowledge, paths, groups(knowledge), tracer, mistakes);
    Optional<Engine> engine = engine(file, rules.orElseGet(() -> bare(knowledge)), mistakes);
    mistakes.refuse(RuleException::new);
    return new CompiledProcess(rules.orElseThrow(), engine.orElseThrow());
  }

  /** Compiles the domain's own rules and processes, only to find their mistakes. */
  static void check(Knowledge knowledge, FaultCollector mistakes) {
    Optional<RuleBase> rules =
        RuleBase.compile(
            knowledge, knowledge.allRulePaths(), groups(knowledge), WhyNotTracer.NONE, mistakes);
    for (String process : PROCESSES) {
      if (!knowledge.isBuiltIn(process)) {
        engine(
            () -> new ProcessFile(knowledge, process),
            rules.orElseGet(() -> bare(knowledge)),
            mistakes);
      }
    }
  }

  private static Optional<Engine> engine(
      Supplier<ProcessFile> source, RuleBase rules, FaultCollector mistakes) {
    return mistakes.attempt(
        () -> {
          ProcessFile file = source.get();
          return new Engine(
              file,
              rules,
              file.path().equals(Knowledge.PROCESS)
                  ? ProcessVariables.types(rules)
                  : MaintenanceProcess.VARIABLES);
        });
  }

  private static List<String> groups(Knowledge knowledge) {
    return PROCESSES.stream()
        .flatMap(process -> ProcessFile.groupsIn(knowledge.text(process)).stream())
        .toList();
  }

  /** The fact types alone, for the conditions of a process whose rules do not compile. */
  private static RuleBase bare(Knowledge knowledge) {
    FaultCollector mistakes = new FaultCollector();
    return RuleBase.compile(knowledge, List.of(), List.of(), WhyNotTracer.NONE, mistakes)
        .orElseThrow(() -> new RuleException(mistakes.problems()));
  }
}
