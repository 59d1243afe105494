package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.cycle.retrieve.Retrieval;
import dev.precedent.cycle.reuse.ItemTrace;
import dev.precedent.cycle.reuse.Reuse;
import dev.precedent.cycle.reuse.Substitution;
import dev.precedent.cycle.revise.Assessor;
import dev.precedent.cycle.revise.Certainty;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Precedent;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.ProcessState;
import dev.precedent.model.process.Supervision;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.Facts;
import dev.precedent.rules.facts.Action;
import dev.precedent.store.WaitingInstance;
import dev.precedent.support.Timestamps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands each task between a new problem and its decision to its phase: retrieve, reuse or revise.
 */
final class ProblemTasks implements TaskHandler {
  private static final String ID_LETTERS = "abcdefghjkmnpqrstvwxyz";
  private static final String ID_SYMBOLS = ID_LETTERS + "0123456789";
  private static final int ID_LENGTH = 12;

  private final AnswerContext context;
  private final Purpose purpose;
  private final Domain domain;
  private final Facts facts;
  private final Values asked;
  private final Supervision supervision;
  private final Function<ProblemState, Retrieval> search;
  private final List<TaskResult> results = new ArrayList<>(0);
  private ProblemState findings;
  private Assessor assessor;
  private Retrieval retrieval = Retrieval.NONE;
  private Reuse reuse = Reuse.NONE;
  private Substitution substitution = Substitution.NONE;
  private boolean retrieved;

  /** The problem as the rules were last given it. */
  private Values shown;

  /** What tasks have found since the retrieval. */
  private Values added = Values.NONE;

  ProblemTasks(AnswerContext context, ProblemState findings, Request request, Purpose purpose) {
    this(
        context,
        findings,
        request,
        purpose,
        now -> Retrieval.find(context, now.compared(), context.judges(purpose)));
  }

  ProblemTasks(
      AnswerContext context,
      ProblemState findings,
      Request request,
      Purpose purpose,
      Function<ProblemState, Retrieval> search) {
    supervision = request.supervision();
    this.search = search;
    this.context = context;
    this.findings = findings;
    this.purpose = purpose;
    domain = context.knowledge().domain();
    asked = findings.given();
    facts =
        new Facts(context.rules(), domain.vocabulary().derive(findings.atPoint()), request.date());
    shown = facts.problem();
    facts.put(context.policy().thresholds());
    assessor = new Assessor(context, findings, purpose, facts);
  }

  /** Takes what a call, a message or a timer has given. */
  void receive(TaskResult result) {
    results.add(result);
    if (retrieved) {
      added = added.with(result.findings().known());
      facts.amend(facts.problem().with(result.findings().known()));
    } else if (!result.findings().isEmpty()) {
      beginAnew(result.findings());
    }
    if (!result.conflict().isEmpty()) {
      facts.demand(new Action.Review(result.conflict()));
    }
  }

  /** Starts from the problem as rules and tasks have left it, and with no answer. */
  private void beginAnew(Values found) {
    Map<String, Value> changes = new HashMap<>(added.known());
    context.vocabulary().given().stream()
        .map(Attribute::name)
        .filter(name -> !facts.problem().get(name).equals(shown.get(name)))
        .forEach(name -> changes.put(name, facts.problem().get(name)));
    changes.putAll(found.known());
    findings = findings.with(changes, context.vocabulary());
    added = Values.NONE;
    retrieval = Retrieval.NONE;
    reuse = Reuse.NONE;
    facts.restart();
    facts.amend(domain.vocabulary().derive(findings.atPoint()));
    shown = facts.problem();
    facts.put(context.policy().thresholds());
    results.stream()
        .map(TaskResult::conflict)
        .filter(each -> !each.isEmpty())
        .map(Action.Review::new)
        .forEach(facts::demand);
    assessor = new Assessor(context, findings, purpose, facts);
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public void serve(Operation operation) {
    switch (operation) {
      case RETRIEVE -> {
        if (retrieved || !facts.problem().equals(shown)) {
          beginAnew(Values.NONE);
        }
        retrieved = true;
        retrieval = search.apply(findings);
        substitution =
            Substitution.of(
                retrieval.matches(), facts.problem().with(findings.newValues().known()), domain);
        facts.cite(retrieval.matches(), substitution::solutionOf, substitution.firings());
      }
      case ESCALATE -> {}
      case COMBINE -> reuse = Reuse.combine(retrieval, facts, context, purpose.isShown());
      case STORE ->
          throw new RuleException(
              Knowledge.PROCESS
                  + ": the process tries to store an answer that nobody has confirmed.");
      default ->
          throw new RuleException(
              Knowledge.PROCESS + ": the process cannot " + operation + " while it answers.");
    }
    assessor.receive(retrieval, substitution, reuse);
  }

  @Override
  public void fire(String group) {
    if (group.equals("revise")) {
      reuse.uphold(facts, context);
    }
    if (!group.equals("adapt") && !group.equals("transform")) {
      assessor.assess();
      facts.supervise(supervision);
    }
    facts.fire(group);
  }

  @Override
  public Map<String, Object> variables() {
    double confidence = assessor.settle().confidence();
    return new ProcessVariables(
            assessor.status(),
            confidence,
            assessor.coverage(),
            assessor.familiarity().novelty(),
            "",
            0,
            false,
            false,
            results.isEmpty() ? "" : results.get(results.size() - 1).error(),
            facts)
        .byName();
  }

  List<String> doubts() {
    return assessor.doubts();
  }

  /** The solution as the rules left it, whatever the status. */
  Values solution() {
    facts.step();
    return facts.solution().orElse(Values.NONE);
  }

  /** The earlier decision is the one whose wait has ended, if this run goes on from one. */
  Answer answer(ProcessRun run, @Nullable Decision earlier) {
    Certainty certainty = assessor.settle();
    Status byRules = assessor.status();
    List<Wait> waits = run.awaited();
    boolean reviewed = waits.stream().anyMatch(wait -> wait.kind() == Wait.Kind.REVIEW);
    Status status =
        reviewed
            ? Status.NEEDS_REVIEW
            : run.waits()
                ? Status.NEEDS_INFORMATION
                : run.error().isPresent() ? Status.ABSTAINED : byRules;
    boolean answered =
        Stream.of(byRules, status)
            .allMatch(each -> each == Status.SOLVED || each == Status.NEEDS_REVIEW);
    Values solution = answered ? facts.solution().orElseThrow() : null;
    boolean paused = run.waits() && !reviewed;
    List<String> reasons =
        paused ? List.of() : run.error().map(List::of).orElseGet(() -> assessor.reasons(byRules));
    ItemTrace items = purpose.isShown() ? assessor.items() : ItemTrace.NONE;
    Knowledge knowledge = context.knowledge();
    Decision decision =
        new Decision(
            earlier == null ? newId() : earlier.id(),
            status,
            solution,
            answered || !purpose.asks() ? certainty.intervals() : Map.of(),
            certainty.confidence(),
            certainty.isCalibrated(),
            assessor.coverage(),
            assessor.familiarity().novelty(),
            assessor.familiarity().unusual(),
            purpose.isShown() && domain.statistics().concepts()
                ? context
                    .policy()
                    .concepts()
                    .conceptOf(context.cases(), findings.compared())
                    .orElse(null)
                : null,
            purpose.isShown() ? reuse.vote().answers(domain) : reuse.vote().candidates(),
            items.items(),
            items.nearMisses(),
            reuse.vote().precedents(),
            firings(),
            reasons.isEmpty() && reviewed ? List.of("The process asks for a review") : reasons,
            warnings(),
            purpose.isShown() && (retrieved || !paused)
                ? assessor.questions(byRules, certainty)
                : List.of(),
            earlier == null ? run.steps() : joined(earlier.steps(), run.steps()),
            earlier == null ? run.path() : joined(earlier.path(), run.path()),
            new ProcessState(
                waits,
                List.copyOf(results),
                added.isEmpty() && findings.given().equals(asked) ? null : asked,
                added.isEmpty() ? null : added,
                paused ? facts.solution().orElse(null) : null,
                purpose.isShown() ? facts.kept(group -> true, false) : List.of(),
                supervised(byRules)),
            knowledge.version(),
            knowledge.context().name(),
            context.cases().revision(),
            findings.problem(),
            findings.newValues().isEmpty() ? null : findings.newValues(),
            findings.regions().isEmpty() || findings.wishes() ? null : findings.point(),
            earlier == null ? "" : earlier.businessKey(),
            earlier == null ? "" : earlier.follows(),
            null,
            facts.date().toString(),
            earlier == null ? Timestamps.now() : earlier.created(),
            List.of());
    return new Answer(
        paused ? decision.awaiting(waits) : decision,
        requireNonNullElse(
            solution,
            domain.vocabulary().stepped(requireNonNullElse(reuse.vote().solution(), Values.NONE))),
        certainty.signs(),
        run.instance()
            .map(
                instance ->
                    paused
                        ? instance.at(
                            WaitingInstance.Stage.ANSWERING.heading(
                                reuse.equals(Reuse.NONE) && facts.solution().isEmpty()
                                    ? Status.NEEDS_INFORMATION
                                    : byRules))
                        : instance),
        run.sent(),
        false);
  }

  private @Nullable Supervision supervised(Status byRules) {
    if (supervision.equals(Supervision.NONE)) {
      return null;
    }
    List<String> asked =
        facts.firings().stream()
            .filter(firing -> firing.file().equals(KnowledgeFiles.MONITOR))
            .flatMap(firing -> firing.actions().stream())
            .toList();
    return new Supervision(
        supervision.alarms(),
        supervision.spotCheck(),
        byRules == Status.NEEDS_REVIEW
            && doubts().stream()
                .allMatch(reason -> asked.contains(new Action.Review(reason).toString())));
  }

  private static List<String> joined(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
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

  private List<String> warnings() {
    List<String> late =
        added.known().keySet().stream()
            .filter(name -> domain.similarity().importance(name) > 0)
            .toList();
    List<String> general =
        late.isEmpty()
            ? context.policy().warnings()
            : joined(
                context.policy().warnings(),
                List.of(
                    "The precedents were chosen without "
                        + Spelling.list(late)
                        + ", which came after the retrieval."));
    if (retrieval.picks().stream().noneMatch(pick -> pick.match().precedent().approximate())) {
      return general;
    }
    String why =
        domain.similarity().tactics().sampling() == null
            ? "the search of cases with constraints ended before it was settled"
            : "cases with constraints were sampled";
    return Stream.concat(
            general.stream(),
            Stream.of("Approximate: " + why + ", so a better precedent may have been missed."))
        .toList();
  }

  /** The firings, without the changes to precedents that a later rule dropped. */
  private List<Firing> firings() {
    Set<String> cited =
        reuse.vote().precedents().stream().map(Precedent::id).collect(Collectors.toSet());
    return facts.firings().stream()
        .map(
            firing ->
                firing.with(
                    firing.changes().stream()
                        .filter(
                            change ->
                                change.precedent() == null || cited.contains(change.precedent()))
                        .toList()))
        .toList();
  }
}
