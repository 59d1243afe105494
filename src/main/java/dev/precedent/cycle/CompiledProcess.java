package dev.precedent.cycle;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.cycle.bpmn.GroupPlaces;
import dev.precedent.cycle.bpmn.ProcessFaults;
import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.ProcessReader;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.Expressions;
import dev.precedent.cycle.engine.JbpmProcess;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Json;
import dev.precedent.model.RuleException;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.support.Background;
import dev.precedent.support.Lazy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
  static CompiledProcess of(
      Knowledge knowledge, String process, WhyNotTracer tracer, RuleCache cache) {
    List<String> paths =
        process.equals(Knowledge.PROCESS) ? knowledge.rulePaths() : knowledge.allRulePaths();
    Map<String, byte[]> sources =
        Stream.of(paths, knowledge.tablePaths(), PROCESSES, List.of(Domain.FILE))
            .flatMap(List::stream)
            .collect(Collectors.toMap(path -> path, knowledge::content));
    String key = process + KnowledgeFiles.version(sources);
    boolean traced = tracer != WhyNotTracer.NONE;
    RuleCache.Slot kept =
        knowledge.isStored()
            ? RuleCache.NOWHERE
            : cache.slot(
                Json.write(List.of(process, knowledge.context().name(), traced)),
                key + Json.write(tracer.names()));
    if (traced) {
      return compile(knowledge, process, paths, tracer, kept);
    }
    // What passes all checks serves a stored version too, but not the other way round.
    return COMPILED
        .get(
            knowledge.isStored() && COMPILED.getIfPresent(key) == null ? "stored " + key : key,
            any -> new Lazy<>(() -> compile(knowledge, process, paths, tracer, kept)))
        .get();
  }

  private static CompiledProcess compile(
      Knowledge knowledge,
      String process,
      List<String> paths,
      WhyNotTracer tracer,
      RuleCache.Slot kept) {
    FaultCollector mistakes = new FaultCollector();
    Map<String, ProcessModel> models =
        read(knowledge, path -> path.equals(process) ? mistakes : new FaultCollector());
    ProcessModel model = models.get(process);
    Optional<Supplier<JbpmProcess>> jbpm =
        Optional.ofNullable(model).map(each -> Background.start(() -> new JbpmProcess(each)));
    Optional<RuleBase> rules =
        RuleBase.compile(knowledge, paths, places(knowledge, models), tracer, kept, mistakes);
    rules.ifPresent(sound -> sound.off(knowledge, mistakes));
    Optional<Expressions> expressions =
        Optional.ofNullable(model).map(each -> bind(knowledge, each, rules, mistakes));
    if (!knowledge.isStored() || rules.isEmpty() || model == null) {
      mistakes.refuse(RuleException::new);
    }
    return new CompiledProcess(
        rules.orElseThrow(), new Engine(jbpm.orElseThrow().get(), expressions.orElseThrow()));
  }

  /**
   * Compiles the rules and the processes only to find their mistakes. Gives the built-in rules that
   * are off.
   */
  static List<String> check(Knowledge knowledge, FaultCollector mistakes) {
    Map<String, ProcessModel> models = read(knowledge, path -> mistakes);
    Optional<RuleBase> rules =
        RuleBase.compile(
            knowledge,
            knowledge.allRulePaths(),
            places(knowledge, models),
            WhyNotTracer.NONE,
            RuleCache.NOWHERE,
            mistakes);
    models.values().stream()
        .filter(model -> !knowledge.isBuiltIn(model.path))
        .forEach(model -> bind(knowledge, model, rules, mistakes));
    if (!knowledge.isBuiltIn(Knowledge.RENEWAL)) {
      var unused =
          RenewalProcess.compile(knowledge, rules.orElseGet(() -> bare(knowledge)), mistakes);
    }
    return rules.map(sound -> sound.off(knowledge, mistakes)).orElse(List.of());
  }

  private static Map<String, ProcessModel> read(
      Knowledge knowledge, Function<String, FaultCollector> mistakes) {
    Map<String, ProcessModel> models = new LinkedHashMap<>();
    PROCESSES.forEach(
        path ->
            ProcessReader.read(knowledge, path, mistakes.apply(path))
                .ifPresent(model -> models.put(path, model)));
    return models;
  }

  private static Map<String, GroupPlace> places(
      Knowledge knowledge, Map<String, ProcessModel> models) {
    Vocabulary vocabulary = knowledge.authored().vocabulary();
    Map<String, GroupPlace> places = GroupPlaces.of(models.values(), vocabulary);
    PROCESSES.stream()
        .filter(path -> !models.containsKey(path))
        .forEach(
            path ->
                GroupPlaces.guessed(knowledge.text(path), vocabulary).forEach(places::putIfAbsent));
    return places;
  }

  private static Expressions bind(
      Knowledge knowledge, ProcessModel model, Optional<RuleBase> rules, FaultCollector mistakes) {
    rules.ifPresent(
        sound ->
            model
                .steps()
                .forEach(step -> requireRules(knowledge, step, sound, model.faults(mistakes))));
    RuleBase types = rules.orElseGet(() -> bare(knowledge));
    return new Expressions(
        model,
        knowledge,
        types,
        model.path.equals(Knowledge.PROCESS)
            ? ProcessVariables.types(types)
            : MaintenanceProcess.VARIABLES,
        mistakes);
  }

  /** A group of one's own may have its rules in a context alone, or have none yet. */
  private static void requireRules(
      Knowledge knowledge, Step step, RuleBase rules, ProcessFaults faults) {
    if (!(step.work() instanceof Work.Rules task)
        || FactCatalog.GROUPS.contains(task.group())
        || rules.hasGroup(task.group())) {
      return;
    }
    String name = task.group();
    List<String> known =
        Stream.concat(FactCatalog.GROUPS.stream(), rules.models().names().stream()).toList();
    if (task.model()) {
      faults.add(
          step.line(),
          "no model in rules/ has the decision "
              + Spelling.quote(name)
              + "."
              + (rules.models().names().isEmpty()
                  ? ""
                  : Spelling.suggest(name, rules.models().names())));
    } else if (name.isEmpty() || !Spelling.near(name, known).isEmpty()) {
      faults.add(
          step.line(),
          "no rule is in group " + Spelling.quote(name) + "." + Spelling.suggest(name, known));
    } else if (knowledge.authored().contexts().isEmpty()) {
      faults.warn(
          step.line(),
          "no rule is in group " + Spelling.quote(name) + ", so this task does nothing.");
    }
  }

  /** The fact types alone, for the conditions of a process whose rules do not compile. */
  private static RuleBase bare(Knowledge knowledge) {
    FaultCollector mistakes = new FaultCollector();
    return RuleBase.compile(
            knowledge, List.of(), Map.of(), WhyNotTracer.NONE, RuleCache.NOWHERE, mistakes)
        .orElseThrow(() -> new RuleException(mistakes.problems()));
  }
}
