package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.engine.Operation;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.cycle.retrieve.Retrieval;
import dev.precedent.cycle.reuse.Reuse;
import dev.precedent.cycle.revise.Assessor;
import dev.precedent.cycle.revise.Certainty;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Precedent;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.rules.Facts;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Hands each task between a new problem and its decision to its phase: retrieve, reuse or revise.
 */
final class ProblemTasks implements TaskHandler {
  private final AnswerContext context;
  private final ProblemState findings;
  private final Purpose purpose;
  private final Domain domain;
  private final Facts facts;
  private final Supplier<Retrieval> search;
  private final Assessor assessor;
  private Retrieval retrieval = Retrieval.NONE;
  private Reuse reuse = Reuse.NONE;

  ProblemTasks(AnswerContext context, ProblemState findings, Purpose purpose) {
    this(
        context,
        findings,
        purpose,
        () -> Retrieval.find(context, findings.compared(), context.judges(purpose)));
  }

  ProblemTasks(
      AnswerContext context, ProblemState findings, Purpose purpose, Supplier<Retrieval> search) {
    this.search = search;
    this.context = context;
    this.findings = findings;
    this.purpose = purpose;
    domain = context.knowledge().domain();
    facts = new Facts(context.rules(), domain.vocabulary().derive(findings.atPoint()));
    facts.put(context.policy().thresholds());
    assessor = new Assessor(context, findings, purpose, facts);
  }

  @Override
  public void serve(Operation operation) {
    switch (operation) {
      case RETRIEVE -> {
        retrieval = search.get();
        facts.cite(retrieval.matches());
      }
      case COMBINE -> reuse = Reuse.combine(retrieval, facts, context);
      case STORE ->
          throw new RuleException(
              Knowledge.PROCESS
                  + ": the process tries to store an answer that nobody has confirmed.");
      default ->
          throw new RuleException(
              Knowledge.PROCESS + ": the process cannot " + operation + " while it answers.");
    }
    assessor.receive(retrieval, reuse);
  }

  @Override
  public void fire(String group) {
    if (group.equals("revise")) {
      reuse.uphold(facts, context);
    }
    if (!group.equals("adapt") && !group.equals("transform")) {
      assessor.assess();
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
            false,
            false,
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

  Answer answer(String id, ProcessRun run) {
    Certainty certainty = assessor.settle();
    Status byRules = assessor.status();
    boolean answered = byRules == Status.SOLVED || byRules == Status.NEEDS_REVIEW;
    Values solution = answered ? facts.solution().orElseThrow() : null;
    List<String> reasons = assessor.reasons(byRules);
    Knowledge knowledge = context.knowledge();
    Decision decision =
        new Decision(
            id,
            run.waits() ? Status.NEEDS_REVIEW : byRules,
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
            reuse.vote().candidates(),
            reuse.vote().precedents(),
            firings(),
            reasons.isEmpty() && run.waits() ? List.of("The process asks for a review") : reasons,
            warnings(),
            purpose.isShown() ? assessor.questions(byRules, certainty) : List.of(),
            run.steps(),
            run.path(),
            knowledge.version(),
            knowledge.context().name(),
            context.cases().revision(),
            findings.problem(),
            findings.newValues().isEmpty() ? null : findings.newValues(),
            findings.regions().isEmpty() || findings.wishes() ? null : findings.point(),
            "",
            "",
            null,
            Timestamps.now(),
            List.of());
    return new Answer(
        decision,
        requireNonNullElse(
            solution,
            domain.vocabulary().stepped(requireNonNullElse(reuse.vote().solution(), Values.NONE))),
        certainty.signs(),
        run.instance());
  }

  private List<String> warnings() {
    List<String> general = context.policy().warnings();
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
