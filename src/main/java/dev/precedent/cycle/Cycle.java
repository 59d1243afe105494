package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.retain.Retention;
import dev.precedent.cycle.retain.RuleInversion;
import dev.precedent.cycle.retain.VerdictReport;
import dev.precedent.cycle.retrieve.Retrieval;
import dev.precedent.cycle.revise.ClassDistributions;
import dev.precedent.cycle.revise.RangeSampler;
import dev.precedent.cycle.revise.WorstPoint;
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
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.rules.WrittenRule;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.store.WaitingInstance;
import dev.precedent.support.Lazy;
import dev.precedent.support.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One version of a domain's knowledge, compiled. It stores nothing, and many threads may share it.
 */
public final class Cycle {
  private static final String ID_LETTERS = "abcdefghjkmnpqrstvwxyz";
  private static final String ID_SYMBOLS = ID_LETTERS + "0123456789";
  private static final int ID_LENGTH = 12;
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
    this(knowledge, WhyNotTracer.NONE);
  }

  /** A cycle for one run, which the tracer watches. */
  public Cycle(Knowledge knowledge, WhyNotTracer tracer) {
    CompiledProcess compiled = CompiledProcess.of(knowledge, Knowledge.PROCESS, tracer);
    this.knowledge = knowledge;
    rules = compiled.rules();
    engine = compiled.engine();
  }

  /** Finds every mistake in the rules and the processes, and gives the rules of all contexts. */
  public static List<WrittenRule> check(Knowledge knowledge, FaultCollector mistakes) {
    Map<List<String>, Knowledge> layers = new LinkedHashMap<>();
    Stream.concat(Stream.of(""), knowledge.authored().contexts().stream().map(Context::name))
        .map(knowledge::in)
        .forEach(layer -> layers.putIfAbsent(layer.allRulePaths(), layer));
    layers.values().forEach(layer -> CompiledProcess.check(layer, mistakes));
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
    AnswerContext context = context(cases, filter);
    ProblemState findings = ProblemState.of(problem, context.vocabulary());
    if (!findings.regions().isEmpty()) {
      findings = narrowed(context, findings, purpose);
      rules.watchAnew();
    }
    return run(context, findings, purpose).answer();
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
    return inversion(cases, given.problem().with(point.known()))
        .trace(decision, given.solution(), given.provenance());
  }

  /** The same for a retained case whose solution a person has edited. */
  public Provenance trace(CaseBase cases, Case before, Case edited) {
    return inversion(cases, edited.problem()).trace(before, edited.solution(), edited.provenance());
  }

  private RuleInversion inversion(CaseBase cases, Values problem) {
    Values points =
        problem
            .without(problem.where(Value::isRegion))
            .only(knowledge.authored().vocabulary().given());
    return new RuleInversion(
        knowledge, hashes, basis -> shape(context(cases, Filter.NONE), points, basis));
  }

  /** What the process makes of a problem whose only precedent is its twin, with some solution. */
  private Values shape(AnswerContext context, Values problem, Values solution) {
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
            Purpose.SCREENING,
            () -> Retrieval.of(List.of(new Shortlist.Pick(match, 1))));
    engine.start(new ProcessRun(tasks, false));
    return tasks.solution();
  }

  /** Where a case with constraints suits a problem best, its ranges say what would do. */
  private ProblemState narrowed(AnswerContext context, ProblemState findings, Purpose purpose) {
    if (purpose == Purpose.CALIBRATION) {
      return findings.at(new RangeSampler(context, findings).middle());
    }
    boolean wishes =
        context.cases().hasConstraints()
            && context.cases().retrieve(context.query(findings.problem()).top(1)).stream()
                .anyMatch(Match::constrained);
    Purpose probing = purpose.asks() ? Purpose.TRIAL : purpose;
    return WorstPoint.of(
        context, wishes ? findings.wishing() : findings, each -> run(context, each, probing));
  }

  private WorstPoint.Tried run(AnswerContext context, ProblemState findings, Purpose purpose) {
    ProblemTasks tasks = new ProblemTasks(context, findings, purpose);
    ProcessRun run = new ProcessRun(tasks, purpose == Purpose.DECISION);
    engine.start(run);
    Answer answer = tasks.answer(newId(), run);
    return new WorstPoint.Tried(findings.point(), answer, tasks.doubts());
  }

  /**
   * A decision with its new outcome, and whether a rule asks for maintenance once that is stored.
   */
  public record Settled(Answer answer, boolean wantsMaintenance) {}

  /** Takes a person's report on a decision: at the waiting human task, or else as a new start. */
  public Settled settle(
      Decision decision,
      Optional<WaitingInstance> waiting,
      VerdictReport report,
      Retention retention) {
    VerdictTasks tasks = new VerdictTasks(knowledge.domain(), rules, decision, report, retention);
    ProcessRun run = new ProcessRun(tasks, true);
    if (waiting.isPresent()) {
      engine.resume(run, waiting.get());
    } else if (report.confirmed() != null) {
      engine.startConfirmed(run);
    }
    return new Settled(tasks.answer(run), tasks.wantsMaintenance());
  }

  /** A decision after one of its timers, and whether the process escalated its review. */
  public record Timed(Answer answer, boolean escalated) {}

  /** Fires the next timer of a decision that waits. */
  public Timed fire(Decision decision, WaitingInstance waiting) {
    TimerTasks tasks = new TimerTasks(knowledge.domain(), rules, decision);
    ProcessRun run = new ProcessRun(tasks, true);
    engine.fire(run, waiting);
    return new Timed(tasks.answer(run), tasks.hasEscalated());
  }

  /** Short enough to type, and never a number to a spreadsheet, since a letter leads. */
  private static String newId() {
    Random random = ThreadLocalRandom.current();
    StringBuilder id = new StringBuilder();
    while (id.length() < ID_LENGTH) {
      String symbols = id.isEmpty() ? ID_LETTERS : ID_SYMBOLS;
      id.append(symbols.charAt(random.nextInt(symbols.length())));
    }
    return id.toString();
  }
}
