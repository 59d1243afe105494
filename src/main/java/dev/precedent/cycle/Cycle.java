package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.retain.Retention;
import dev.precedent.cycle.retain.RuleInversion;
import dev.precedent.cycle.retain.VerdictReport;
import dev.precedent.cycle.retrieve.Retrieval;
import dev.precedent.cycle.revise.ClassDistributions;
import dev.precedent.knowledge.Context;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Provenance;
import dev.precedent.model.RuleException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.monitoring.PromiseTests;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.rules.WrittenRule;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.store.WaitingInstance;
import dev.precedent.support.Lazy;
import dev.precedent.support.Secrets;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a domain's knowledge, compiled. It stores nothing, and many threads may share it.
 */
public final class Cycle {

  private static final int HASH_LENGTH = 8;

  private final Knowledge knowledge;
  private final RuleBase rules;
  private final Engine engine;

  /** By name, a hash of each rule of the authors. */
  private final Supplier<Map<String, String>> hashes = new Lazy<>(this::hashRules);

  private final ClassDistributions.Latest spreads = new ClassDistributions.Latest();

  /**
   * Compiles the rules and the process.
   *
   * @throws RuleException if either has a mistake
   */
  public Cycle(Knowledge knowledge) {
    this(knowledge, WhyNotTracer.NONE, RuleCache.NONE);
  }

  /** One that a tracer watches, and whose rules may come from a cache. */
  public Cycle(Knowledge knowledge, WhyNotTracer tracer, RuleCache cache) {
    CompiledProcess compiled = CompiledProcess.of(knowledge, Knowledge.PROCESS, tracer, cache);
    this.knowledge = knowledge;
    rules = compiled.rules();
    engine = compiled.engine();
  }

  /**
   * Finds every mistake in the rules and the processes, and gives the rules of all contexts.
   *
   * @param off is given the names of the built-in rules that any of those does without
   */
  public static List<WrittenRule> check(
      Knowledge knowledge, FaultCollector mistakes, Set<String> off) {
    Map<List<String>, Knowledge> layers = new LinkedHashMap<>();
    Stream.concat(Stream.of(""), knowledge.authored().contexts().stream().map(Context::name))
        .map(knowledge::in)
        .forEach(layer -> layers.putIfAbsent(layer.allRulePaths(), layer));
    layers.values().forEach(layer -> off.addAll(CompiledProcess.check(layer, mistakes)));
    return layers.values().stream()
        .flatMap(layer -> WrittenRule.all(layer).stream())
        .distinct()
        .toList();
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  /**
   * This cycle with other files in {@code learned/}. It compiles again only if they have other
   * rules.
   */
  public Cycle learning(Map<String, String> files) {
    return new Cycle(knowledge.learning(files));
  }

  /** This cycle with a calibration of its authored similarity, or with none. */
  public Cycle calibrated(Optional<Calibration> calibration) {
    return new Cycle(
        knowledge.measuring(
            calibration
                .map(
                    each ->
                        Map.of(CalibrationFile.FILE, CalibrationFile.of(knowledge, each).text()))
                .orElse(Map.of())));
  }

  /**
   * Answers a problem from the cases that pass a filter, and that the context shows. It may have
   * values that are new to an inferred list.
   */
  public Answer answer(CaseBase cases, Values problem, Filter filter, Purpose purpose) {
    return answer(cases, Request.of(problem), filter, purpose);
  }

  /** The same for any day, and with what its tasks are to give. */
  public Answer answer(CaseBase cases, Request request, Filter filter, Purpose purpose) {
    return new Answering(engine, context(cases, filter), request, purpose).start();
  }

  /** Goes on with a decision that has reached no review, from a wait that a result has ended. */
  public Answer resume(
      CaseBase cases, Decision decision, WaitingInstance waiting, TaskResult result) {
    return new Answering(
            engine, context(cases, Filter.NONE), Request.of(decision), Purpose.DECISION)
        .resume(decision, waiting, result);
  }

  public ProcessModel process() {
    return engine.model();
  }

  /** An instance in today's form, whichever release has stored it. */
  public WaitingInstance current(WaitingInstance waiting) {
    return engine.current(waiting);
  }

  /** Whether the day of a decision can change its answer. */
  public boolean dependsOnDate() {
    return rules.dependsOnDate();
  }

  /** The ids of the cases that an answer starts from, before any rule drops one. */
  public List<String> retrieve(CaseBase cases, Values problem) {
    return Retrieval.find(context(cases, Filter.NONE), problem, false).matches().stream()
        .map(match -> match.precedent().id())
        .toList();
  }

  private AnswerContext context(CaseBase cases, Filter filter) {
    return new AnswerContext(
        knowledge,
        rules,
        cases,
        knowledge
            .context()
            .narrow(filter, knowledge.domain().vocabulary())
            .trusting(this::stillHolds),
        spreads);
  }

  private Map<String, String> hashRules() {
    return WrittenRule.all(knowledge).stream()
        .filter(rule -> !rule.ours())
        .collect(
            Collectors.toMap(
                WrittenRule::name,
                rule -> Secrets.hash(rule.essence()).substring(0, HASH_LENGTH),
                (first, second) -> first));
  }

  private boolean stillHolds(Provenance provenance) {
    return provenance.restsOn().isEmpty()
        || hashes.get().entrySet().containsAll(provenance.restsOn().entrySet());
  }

  /**
   * How a solution came about that a person gave for a decision's problem.
   *
   * @param decision with its precedents' values
   * @param given the case, whose provenance says who gave it, when, and of what kind it is
   */
  public Provenance trace(CaseBase cases, Decision decision, Case given) {
    Values point = requireNonNullElse(decision.point(), Values.NONE);
    return inversion(cases, given.problem().with(point.known()), LocalDate.parse(decision.date()))
        .trace(decision, given.solution(), given.provenance());
  }

  /** The same for a retained case whose solution a person has edited. */
  public Provenance trace(CaseBase cases, Case before, Case edited) {
    return inversion(cases, edited.problem(), Request.today())
        .trace(before, edited.solution(), edited.provenance());
  }

  private RuleInversion inversion(CaseBase cases, Values problem, LocalDate date) {
    Values points =
        problem
            .without(problem.where(Value::isRegion))
            .only(knowledge.authored().vocabulary().given());
    return new RuleInversion(
        knowledge, hashes, basis -> shape(context(cases, Filter.NONE), points, date, basis));
  }

  /** What the process makes of a problem whose only precedent is its twin, with some solution. */
  private Values shape(AnswerContext context, Values problem, LocalDate date, Values solution) {
    Case twin = new Case("twin", problem, solution);
    Vocabulary vocabulary = knowledge.domain().vocabulary();
    Match match =
        new Match(
            context.cases().compare(context.query(problem)).explain(twin, vocabulary, null),
            vocabulary.derive(problem),
            0,
            false);
    ProblemTasks tasks =
        new ProblemTasks(
            context,
            ProblemState.of(problem, context.vocabulary()),
            new Request(problem, date, List.of()),
            Purpose.SCREENING,
            any -> Retrieval.of(List.of(new Shortlist.Pick(match, 1))));
    engine.start(engine.newRun(tasks, ProcessRun.Mode.TRIAL));
    return tasks.solution();
  }

  /**
   * A decision with its new outcome, and what the rules ask for once that is stored.
   *
   * @param renewal why they want one, if they do
   */
  public record Settled(Answer answer, boolean wantsMaintenance, Optional<String> renewal) {}

  /**
   * Takes a person's report on a decision: at a review that waits, or else as a new start.
   *
   * @param live whether the decision is real, and not a scenario's
   */
  public Settled settle(
      Decision decision,
      Optional<WaitingInstance> waiting,
      VerdictReport report,
      Retention retention,
      PromiseTests tests,
      boolean live) {
    ReviewTasks tasks =
        new ReviewTasks(knowledge, rules, decision, report, Optional.empty(), retention, tests);
    ProcessRun run = engine.newRun(tasks, live ? ProcessRun.Mode.LIVE : ProcessRun.Mode.REHEARSAL);
    if (waiting.isPresent()) {
      engine.judge(run, waiting.get(), report.task(), report.confirmed() == null);
    } else if (report.confirmed() != null) {
      engine.startConfirmed(run);
    }
    return new Settled(tasks.answer(run, true), tasks.wantsMaintenance(), tasks.renewal());
  }

  /** Goes on after a review was reached. The report is the latest verdict, if one has come. */
  public Settled proceed(
      Decision decision,
      WaitingInstance waiting,
      TaskResult result,
      @Nullable VerdictReport report,
      Retention retention,
      PromiseTests tests,
      boolean live) {
    ReviewTasks tasks =
        new ReviewTasks(knowledge, rules, decision, report, Optional.of(result), retention, tests);
    ProcessRun run = engine.newRun(tasks, live ? ProcessRun.Mode.LIVE : ProcessRun.Mode.REHEARSAL);
    engine.deliver(run, waiting, result);
    return new Settled(
        tasks.answer(run, waiting.reached().signed()), tasks.wantsMaintenance(), tasks.renewal());
  }

  /** The process by which its knowledge is renewed. */
  public RenewalProcess renewal() {
    return new RenewalProcess(knowledge, rules);
  }
}
