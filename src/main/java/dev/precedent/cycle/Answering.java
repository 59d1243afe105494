package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Bearing;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Signs;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Lazy;
import dev.precedent.model.Precedent;
import dev.precedent.model.Question;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Texts;
import dev.precedent.model.Timestamps;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.rules.Facts;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stretch from a new problem to its decision: retrieve, reuse, revise. */
final class Answering implements Leg {
  private final Setting setting;
  private final Findings findings;
  private final Purpose purpose;
  private final Domain domain;

  /** The one that is compared, with its virtual values. */
  private final Values problem;

  private final Facts facts;
  private final Questions questions;
  private final Supplier<Retrieved> retrieval;
  private Retrieved retrieved = Retrieved.NONE;
  private Reuse reuse = Reuse.NONE;
  private Vote vote = Vote.NONE;
  private Supplier<Optional<Signs>> signs = Optional::empty;
  private Supplier<Familiarity> familiarity = new Lazy<>(this::familiarity);

  Answering(Setting setting, Findings findings, Purpose purpose) {
    this(
        setting,
        findings,
        purpose,
        () -> Retrieved.find(setting, findings.compared(), isJudged(setting, purpose)));
  }

  Answering(Setting setting, Findings findings, Purpose purpose, Supplier<Retrieved> retrieval) {
    this.retrieval = retrieval;
    this.setting = setting;
    this.findings = findings;
    this.purpose = purpose;
    domain = setting.knowledge().domain();
    problem = domain.vocabulary().derive(findings.compared());
    Values seen = findings.wishes() ? domain.vocabulary().derive(findings.atPoint()) : problem;
    facts = new Facts(setting.rules(), seen);
    facts.put(setting.policy().thresholds());
    questions = new Questions(setting, findings, problem, purpose);
    Demands.of(setting, findings, questions.required()).forEach(facts::demand);
    List<Case> earlier =
        setting.rules().readsHistory()
            ? setting.cases().ofSubject(seen, setting.filter())
            : List.of();
    if (!earlier.isEmpty()) {
      facts.recall(earlier);
      Demands.ofHistory(setting, findings, earlier).ifPresent(facts::demand);
    }
  }

  @Override
  public void serve(Operation operation) {
    switch (operation) {
      case RETRIEVE -> {
        retrieved = retrieval.get();
        facts.cite(retrieved.matches());
      }
      case COMBINE -> combine();
      case STORE ->
          throw new RuleException(
              Knowledge.PROCESS
                  + ": the process tries to store an answer that nobody has confirmed.");
      default ->
          throw new RuleException(
              Knowledge.PROCESS + ": the process cannot " + operation + " while it answers.");
    }
  }

  @Override
  public void fire(String group) {
    if (group.equals("revise")) {
      retrieved.corrections().ofSameProblem(vote.precedents()).ifPresent(this::uphold);
    }
    if (!group.equals("adapt") && !group.equals("transform")) {
      Certainty certainty = settle();
      facts.put(assessment(certainty));
      facts.put(
          setting
              .policy()
              .thresholds()
              .forProblem(problem, setting.policy().authored(), certainty.threshold()));
    }
    facts.fire(group);
  }

  @Override
  public Map<String, Object> variables() {
    double confidence = settle().confidence;
    return new Variables(
            status(), confidence, coverage(), familiarity.get().novelty, "", false, false, facts)
        .byName();
  }

  /** The solution as the rules left it, whatever the status. */
  Values solution() {
    facts.step();
    return facts.solution().orElse(Values.NONE);
  }

  /** The reasons for review that any rule or demand has given, whatever the status. */
  List<String> doubts() {
    return facts.actions(Action.Review.class).stream()
        .map(Action.Review::reason)
        .distinct()
        .toList();
  }

  Answer answer(String id, Run run) {
    Certainty certainty = settle();
    Status byRules = status();
    boolean answered = byRules == Status.SOLVED || byRules == Status.NEEDS_REVIEW;
    Values solution = answered ? facts.solution().orElseThrow() : null;
    List<String> reasons = reasons(byRules);
    Knowledge knowledge = setting.knowledge();
    Decision decision =
        new Decision(
            id,
            run.waits() ? Status.NEEDS_REVIEW : byRules,
            solution,
            answered || !purpose.asks() ? certainty.intervals() : Map.of(),
            certainty.confidence,
            certainty.isCalibrated(),
            coverage(),
            familiarity.get().novelty,
            familiarity.get().unusual,
            purpose.isShown() && domain.statistics().concepts()
                ? setting
                    .policy()
                    .concepts()
                    .conceptOf(setting.cases(), findings.compared())
                    .orElse(null)
                : null,
            vote.candidates(),
            vote.precedents(),
            firings(),
            reasons.isEmpty() && run.waits() ? List.of("The process asks for a review") : reasons,
            warnings(),
            purpose.isShown() ? questions(byRules, certainty) : List.of(),
            run.steps(),
            run.path(),
            knowledge.version(),
            knowledge.context().name(),
            setting.cases().revision(),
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
            domain.vocabulary().stepped(requireNonNullElse(vote.solution(), Values.NONE))),
        certainty.signs,
        run.instance());
  }

  private static boolean isJudged(Setting setting, Purpose purpose) {
    return purpose == Purpose.CALIBRATION || setting.policy().calibration().isPresent();
  }

  private void combine() {
    List<Vote.Ballot> ballots = new ArrayList<>();
    for (Shortlist.Pick pick : retrieved.picks()) {
      facts
          .adapted(pick.match().precedent())
          .ifPresent(adapted -> ballots.add(new Vote.Ballot(pick.match(), pick.weight(), adapted)));
    }
    reuse = Reuse.of(ballots, retrieved.corrections(), setting);
    vote = reuse.vote();
    reuse.doubts().forEach(reason -> facts.demand(new Action.Review(reason)));
    facts.propose(vote.solution());
    signs = new Lazy<>(this::signs);
    familiarity = new Lazy<>(this::familiarity);
  }

  /** A correction stands for its own problem, also where the rules cannot arrive at it. */
  private void uphold(Case correction) {
    facts.step();
    Values stated = setting.vocabulary().stepped(correction.solution());
    Values reached = facts.solution().orElse(stated);
    if (!Unshaping.isSame(reached, stated)) {
      facts.demand(
          new Action.Review(
              "The rules give %s at the nearest, but case %s has this problem and was corrected to %s"
                  .formatted(Texts.values(reached), correction.id(), Texts.values(stated))));
    }
    facts.overrule(stated);
  }

  private Optional<Signs> signs() {
    Vote usual = reuse.usual();
    if (!isJudged(setting, purpose) || usual.candidates().isEmpty()) {
      return Optional.empty();
    }
    Values winner = usual.candidates().get(0).solution();
    Bearing bearing = setting.policy().bearing();
    return Optional.of(
        new Signs(
            winner,
            usual.confidence(),
            usual.deviations(),
            retrieved.around().apply(winner),
            bearing.known(problem),
            bearing.unknown(problem)));
  }

  private Familiarity familiarity() {
    return new Familiarity(
        setting,
        problem,
        vote.precedents().isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(similarity()));
  }

  /** Makes the solution what a caller would get, and judges that. */
  private Certainty settle() {
    facts.step();
    Demands.ofAnswer(setting, facts.solution().orElse(Values.NONE)).stream()
        .filter(action -> !facts.actions(Action.Review.class).contains(action))
        .forEach(facts::demand);
    String unlike =
        !familiarity.get().farOutside.isEmpty()
            ? "a value lies far outside those that were measured"
            : retrieved.picks().stream().anyMatch(pick -> pick.match().constrained())
                ? "a precedent has constraints"
                : reuse.isDecidedByCorrection(setting) ? "a correction decides the answer" : "";
    return new Certainty(setting, facts, vote, signs.get(), unlike, findings.elsewhere());
  }

  private double coverage() {
    return setting.policy().given().coverage(problem);
  }

  private List<Question> questions(Status status, Certainty certainty) {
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

  private List<String> warnings() {
    List<String> general = setting.policy().warnings();
    if (retrieved.picks().stream().noneMatch(pick -> pick.match().precedent().approximate())) {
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

  private Optional<String> objection() {
    return facts
        .solution()
        .flatMap(
            solution -> setting.knowledge().context().objection(solution, domain.vocabulary()));
  }

  private Status status() {
    if (!facts.actions(Action.Abstain.class).isEmpty()) {
      return Status.ABSTAINED;
    } else if (!facts.actions(Action.Ask.class).isEmpty()) {
      return Status.NEEDS_INFORMATION;
    } else if (facts.solution().isEmpty() || objection().isPresent()) {
      return Status.ABSTAINED;
    }
    return facts.actions(Action.Review.class).isEmpty() ? Status.SOLVED : Status.NEEDS_REVIEW;
  }

  private List<String> reasons(Status status) {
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
    return Stream.concat(own.stream(), Demands.aboutNewValues(setting, findings).stream())
        .distinct()
        .toList();
  }

  /** The firings, without the changes to precedents that a later rule dropped. */
  private List<Firing> firings() {
    Set<String> cited = vote.precedents().stream().map(Precedent::id).collect(Collectors.toSet());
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

  private double similarity() {
    return vote.precedents().isEmpty()
        ? 0
        : retrieved.nearest().orElse(vote.precedents().get(0).similarity());
  }

  private Assessment assessment(Certainty certainty) {
    String source = facts.isMadeByRule() ? "rule" : "cases";
    return new Assessment(
        certainty.confidence,
        certainty.isCalibrated(),
        Math.min(vote.support(), findings.elsewhere().support()),
        vote.margin(),
        coverage(),
        similarity(),
        setting.cases().size(),
        facts.solution().isEmpty() ? "none" : source,
        unstated(),
        questions.missing(),
        familiarity.get().novelty,
        familiarity.get().unusual,
        questions.required(),
        retrieved.corrections().isClose() ? List.of() : questions.telling(certainty),
        certainty.needs(),
        certainty.whyUncalibrated);
  }

  private List<String> unstated() {
    Values solution = facts.solution().orElse(Values.NONE);
    List<String> names = new ArrayList<>(0);
    for (Attribute attribute : domain.vocabulary().categories()) {
      if (!solution.get(attribute.name()).isKnown()
          && vote.candidates().stream()
              .anyMatch(each -> each.solution().get(attribute.name()).isKnown())) {
        names.add(attribute.name());
      }
    }
    return names;
  }
}
