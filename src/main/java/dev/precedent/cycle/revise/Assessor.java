package dev.precedent.cycle.revise;

import static java.util.Objects.requireNonNull;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.ProblemState;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.retrieve.Retrieval;
import dev.precedent.cycle.reuse.ItemTrace;
import dev.precedent.cycle.reuse.Reuse;
import dev.precedent.cycle.reuse.Substitution;
import dev.precedent.cycle.reuse.Vote;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.TextAllowance;
import dev.precedent.knowledge.learned.AttributeInfluence;
import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Case;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.rules.Facts;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The revise phase: measures an answer for the {@code revise} rules, and turns what they ask for
 * into its status.
 */
public final class Assessor {
  private final AnswerContext context;
  private final ProblemState findings;
  private final Purpose purpose;
  private final Domain domain;

  /** The one that is compared, with its virtual values. */
  private final Values problem;

  private final Facts facts;
  private final Questions questions;
  private Retrieval retrieval = Retrieval.NONE;
  private Reuse reuse = Reuse.NONE;
  private Vote vote = Vote.NONE;
  private Substitution substitution = Substitution.NONE;

  /** The solution whose items were last traced, and their trace. */
  private Map.Entry<Values, ItemTrace> traced = Map.entry(Values.NONE, ItemTrace.NONE);

  private Supplier<Optional<ConfidenceSignals>> signs = Optional::empty;
  private Supplier<Familiarity> familiarity = new Lazy<>(this::measureFamiliarity);

  /**
   * Tells the rules what the vocabulary demands of the problem, and what its subject's history
   * holds.
   */
  public Assessor(AnswerContext context, ProblemState findings, Purpose purpose, Facts facts) {
    this.context = context;
    this.findings = findings;
    this.purpose = purpose;
    this.facts = facts;
    domain = context.knowledge().domain();
    problem = findings.wishes() ? domain.vocabulary().derive(findings.compared()) : facts.problem();
    questions = new Questions(context, findings, problem, purpose);
    VocabularyChecks.of(context, findings, questions.required()).forEach(facts::demand);
    List<Case> earlier =
        context.rules().readsHistory()
            ? context.cases().ofSubject(facts.problem(), context.filter())
            : List.of();
    if (!earlier.isEmpty()) {
      facts.recall(earlier);
      VocabularyChecks.ofHistory(context, findings, earlier).ifPresent(facts::demand);
    }
  }

  /** Takes over what the phases before it have found. */
  public void receive(Retrieval newRetrieval, Substitution newSubstitution, Reuse newReuse) {
    retrieval = newRetrieval;
    substitution = newSubstitution;
    traced = Map.entry(Values.NONE, ItemTrace.NONE);
    reuse = newReuse;
    vote = reuse.vote();
    signs = new Lazy<>(this::signs);
    familiarity = new Lazy<>(this::measureFamiliarity);
  }

  /** Gives the rules the assessment of the answer as it now stands, and the thresholds for it. */
  public void assess() {
    Certainty certainty = settle();
    facts.put(assessment(certainty));
    facts.put(
        TextAllowance.forProblem(
            context.policy().thresholds(),
            problem,
            context.policy().authored(),
            certainty.threshold()));
  }

  public Familiarity familiarity() {
    return familiarity.get();
  }

  /** Makes the solution what a caller would get, and judges that. */
  public Certainty settle() {
    facts.step();
    Stream.concat(
            VocabularyChecks.ofAnswer(context, facts.solution().orElse(Values.NONE)).stream(),
            facts.breaches().stream().map(Action.Review::new))
        .filter(action -> !facts.actions(Action.Review.class).contains(action))
        .forEach(facts::demand);
    String unlike =
        !familiarity.get().farOutside.isEmpty()
            ? "a value lies far outside those that were measured"
            : retrieval.picks().stream().anyMatch(pick -> pick.match().constrained())
                ? "a precedent has constraints"
                : reuse.isDecidedByCorrection(context) ? "a correction decides the answer" : "";
    return new Certainty(context, facts, vote, signs.get(), unlike, findings.elsewhere());
  }

  /** Of the answer as it now stands. */
  public ItemTrace items() {
    Values solution = facts.solution().orElse(Values.NONE);
    if (!domain.composites().isEmpty() && !solution.equals(traced.getKey())) {
      traced = Map.entry(solution, ItemTrace.of(vote, substitution, facts, domain));
    }
    return traced.getValue();
  }

  public double coverage() {
    return context.policy().given().coverage(problem);
  }

  public List<Question> questions(Status status, Certainty certainty) {
    if (status != Status.NEEDS_INFORMATION) {
      return questions.list(List.of(), List.of());
    }
    return questions.list(
        facts.actions(Action.Ask.class).stream()
            .map(ask -> domain.vocabulary().require(ask.attribute()).name())
            .distinct()
            .toList(),
        Stream.of(questions.required(), questions.missing(), questions.telling(certainty))
            .flatMap(List::stream)
            .toList());
  }

  public Status status() {
    if (!facts.actions(Action.Abstain.class).isEmpty()) {
      return Status.ABSTAINED;
    } else if (!facts.actions(Action.Ask.class).isEmpty()) {
      return Status.NEEDS_INFORMATION;
    } else if (facts.solution().isEmpty() || objection().isPresent()) {
      return Status.ABSTAINED;
    }
    return facts.actions(Action.Review.class).isEmpty() ? Status.SOLVED : Status.NEEDS_REVIEW;
  }

  public List<String> reasons(Status status) {
    List<String> given =
        switch (status) {
          case ABSTAINED ->
              facts.actions(Action.Abstain.class).stream().map(Action.Abstain::reason).toList();
          case NEEDS_INFORMATION ->
              facts.actions(Action.Ask.class).stream().map(Action.Ask::reason).toList();
          case NEEDS_REVIEW, SOLVED -> doubts();
        };
    List<String> own =
        given.isEmpty() && status == Status.ABSTAINED
            ? List.of(objection().orElse("No case or rule gave a solution"))
            : given;
    return Stream.concat(own.stream(), VocabularyChecks.aboutNewValues(context, findings).stream())
        .distinct()
        .toList();
  }

  /** The reasons for review that any rule or demand has given, whatever the status. */
  public List<String> doubts() {
    return facts.actions(Action.Review.class).stream()
        .map(Action.Review::reason)
        .distinct()
        .toList();
  }

  private Optional<ConfidenceSignals> signs() {
    Vote usual = reuse.usual();
    if (!context.judges(purpose) || usual.candidates().isEmpty()) {
      return Optional.empty();
    }
    Values winner = usual.candidates().get(0).solution();
    AttributeInfluence bearing = context.policy().bearing();
    return Optional.of(
        new ConfidenceSignals(
            winner,
            usual.confidence(),
            usual.deviations(),
            usual.sureness(),
            retrieval
                .around()
                .apply(domain.vocabulary().withoutNumbers(requireNonNull(usual.solution()))),
            bearing.known(problem),
            bearing.unknown(problem)));
  }

  private Familiarity measureFamiliarity() {
    return new Familiarity(
        context,
        problem,
        vote.precedents().isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(similarity()));
  }

  private Optional<String> objection() {
    return facts
        .solution()
        .flatMap(
            solution -> context.knowledge().context().objection(solution, domain.vocabulary()));
  }

  private double similarity() {
    return vote.precedents().isEmpty()
        ? 0
        : retrieval.nearest().orElse(vote.precedents().get(0).similarity());
  }

  private Assessment assessment(Certainty certainty) {
    String source = facts.isMadeByRule() ? "rule" : "cases";
    return new Assessment(
        certainty.confidence(),
        certainty.isCalibrated(),
        Math.min(vote.support(), findings.elsewhere().support()),
        vote.margin(),
        coverage(),
        similarity(),
        context.cases().size(),
        facts.solution().isEmpty() ? "none" : source,
        unstated(),
        items().doubtful(),
        questions.missing(),
        familiarity.get().novelty(),
        familiarity.get().unusual(),
        questions.required(),
        retrieval.corrections().isClose() ? List.of() : questions.telling(certainty),
        certainty.needs(),
        certainty.whyUncalibrated);
  }

  private List<String> unstated() {
    Values solution = facts.solution().orElse(Values.NONE);
    List<String> names = new ArrayList<>(0);
    for (Attribute attribute : domain.vocabulary().solution()) {
      if (!attribute.isNumber()
          && !solution.get(attribute.name()).isKnown()
          && vote.precedents().stream()
              .anyMatch(each -> VoteGroups.adapted(each).get(attribute.name()).isKnown())) {
        names.add(attribute.name());
      }
    }
    return names;
  }
}
