package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Calibration;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Policy;
import dev.precedent.model.Attribute;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Interval;
import dev.precedent.model.Precedent;
import dev.precedent.model.Question;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Timestamps;
import dev.precedent.model.Values;
import dev.precedent.novelty.Novelty;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.rules.Facts;
import dev.precedent.rules.RuleBase;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.similarity.Comparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stretch from a new problem to its decision: retrieve, reuse, revise. */
final class Answering implements Leg {
  private final Knowledge knowledge;
  private final Policy policy;
  private final Domain domain;
  private final CaseBase cases;
  private final Query query;
  private final Values problem;
  private final double coverage;

  /** After learning, such values would else lose the answer its calibration, and so its review. */
  private final List<String> farOutside;

  private final Facts facts;
  private Retrieved retrieved = Retrieved.NONE;
  private final Spreads.Latest spreads;
  private @Nullable List<Question> ranked;
  private Vote vote = Vote.NONE;
  private Optional<Novelty.Reading> reading = Optional.empty();

  Answering(
      Knowledge knowledge, RuleBase rules, CaseBase cases, Query query, Spreads.Latest spreads) {
    this.spreads = spreads;
    this.knowledge = knowledge;
    policy = knowledge.policy();
    domain = knowledge.domain();
    this.cases = cases;
    this.query = query;
    problem = domain.vocabulary().derive(query.problem());
    coverage = policy.given().coverage(problem);
    farOutside =
        policy.calibration().isPresent() && domain.statistics().falseAlarms() > 0
            ? Calibration.farOutside(problem, policy.given())
            : List.of();
    facts = new Facts(rules, problem);
    facts.put(policy.thresholds());
  }

  @Override
  public void serve(Operation operation) {
    switch (operation) {
      case RETRIEVE -> {
        retrieved = Retrieved.find(knowledge, cases, query);
        facts.cite(retrieved.matches());
      }
      case COMBINE -> {
        List<Vote.Ballot> ballots = new ArrayList<>();
        for (Shortlist.Pick pick : retrieved.picks()) {
          facts
              .adapted(pick.match().precedent())
              .ifPresent(
                  adapted -> ballots.add(new Vote.Ballot(pick.match(), pick.weight(), adapted)));
        }
        vote = Vote.of(ballots, domain);
        facts.propose(vote.solution());
        reading = Optional.empty();
      }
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
    if (!group.equals("adapt") && !group.equals("transform")) {
      facts.put(assessment());
    }
    facts.fire(group);
  }

  @Override
  public Map<String, Object> variables() {
    return new Variables(status(), confidence(), coverage, novelty(), "", false, facts).byName();
  }

  Answer answer(String id, Run run, Purpose purpose) {
    Status byRules = status();
    Status status = run.waits() ? Status.NEEDS_REVIEW : byRules;
    boolean answered = byRules == Status.SOLVED || byRules == Status.NEEDS_REVIEW;
    Optional<Values> solution = facts.solution().filter(any -> answered);
    List<String> reasons = reasons(byRules);
    Decision decision =
        new Decision(
            id,
            status,
            solution.orElse(null),
            solution.map(this::intervals).orElse(Map.of()),
            confidence(),
            calibration().isPresent(),
            coverage,
            novelty(),
            unusual(),
            purpose == Purpose.TRIAL || !domain.statistics().concepts()
                ? null
                : policy.concepts().conceptOf(cases, query.problem()).orElse(null),
            vote.candidates(),
            vote.precedents(),
            firings(),
            reasons.isEmpty() && run.waits() ? List.of("The process asks for a review") : reasons,
            warnings(),
            purpose == Purpose.TRIAL ? List.of() : questions(byRules),
            run.steps(),
            run.path(),
            knowledge.version(),
            knowledge.context().name(),
            cases.revision(),
            query.problem(),
            "",
            "",
            null,
            Timestamps.now(),
            List.of());
    return new Answer(
        decision,
        solution.orElse(requireNonNullElse(vote.solution(), Values.NONE)),
        Optional.of(vote.deviations()).filter(any -> isTheVote()),
        run.instance());
  }

  /**
   * What rules ask for, in their order. The other unknown attributes follow, unless a rule wants a
   * particular one.
   */
  private List<Question> questions(Status status) {
    Map<String, Question> rest = new LinkedHashMap<>();
    ranked().forEach(question -> rest.put(question.attribute(), question));
    List<Question> questions = new ArrayList<>();
    facts.actions(Action.Ask.class).stream()
        .filter(any -> status == Status.NEEDS_INFORMATION)
        .map(ask -> domain.vocabulary().require(ask.attribute()).name())
        .distinct()
        .forEach(
            name -> {
              Question known = rest.remove(name);
              questions.add(
                  new Question(
                      name,
                      known == null ? 0 : known.information(),
                      domain.costs().ofAsking(name),
                      true));
            });
    List<String> missing = Inquiry.toReach(policy, problem, this::ranked);
    if (questions.stream().allMatch(question -> missing.contains(question.attribute()))) {
      questions.addAll(rest.values());
    }
    return List.copyOf(questions);
  }

  private List<Question> ranked() {
    if (ranked == null) {
      ranked = Inquiry.rank(policy, cases, query, problem, spreads);
    }
    return ranked;
  }

  private List<String> warnings() {
    if (retrieved.picks().stream().noneMatch(pick -> pick.match().precedent().approximate())) {
      return policy.warnings();
    }
    String why =
        domain.similarity().tactics().sampling() == null
            ? "the search of cases with constraints ended before it was settled"
            : "cases with constraints were sampled";
    return Stream.concat(
            policy.warnings().stream(),
            Stream.of("Approximate: " + why + ", so a better precedent may have been missed."))
        .toList();
  }

  private Optional<String> objection() {
    return facts
        .solution()
        .flatMap(solution -> knowledge.context().objection(solution, domain.vocabulary()));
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
    Stream<String> given =
        switch (status) {
          case ABSTAINED ->
              facts.actions(Action.Abstain.class).stream().map(Action.Abstain::reason);
          case NEEDS_INFORMATION ->
              facts.actions(Action.Ask.class).stream().map(Action.Ask::reason);
          case NEEDS_REVIEW, SOLVED ->
              facts.actions(Action.Review.class).stream().map(Action.Review::reason);
        };
    List<String> reasons = given.distinct().toList();
    return reasons.isEmpty() && status == Status.ABSTAINED
        ? List.of(objection().orElse("No case or rule gave a solution"))
        : reasons;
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

  private boolean isTheVote() {
    return !facts.isMadeByRule()
        && facts.solution().filter(each -> each.equals(vote.solution())).isPresent();
  }

  /** The calibration, if the held-out answers that it was made on were like this one. */
  private Optional<Calibration> calibration() {
    return policy
        .calibration()
        .filter(
            measured ->
                measured.holdsFor(problem, policy.given(), cases.size())
                    && isTheVote()
                    && retrieved.picks().stream().noneMatch(pick -> pick.match().constrained())
                    && facts.firings().stream()
                        .allMatch(
                            firing ->
                                !firing.group().equals("adapt")
                                    || policy.wasMeasuredWith(firing.file())));
  }

  private double confidence() {
    return facts.isMadeByRule()
        ? 0
        : calibration()
            .map(measured -> measured.confidence(vote.confidence()))
            .orElse(vote.confidence());
  }

  private Map<String, Interval> intervals(Values solution) {
    Map<String, Interval> intervals = new LinkedHashMap<>();
    Map<String, Calibration.Margin> margins =
        calibration().map(Calibration::margins).orElse(Map.of());
    vote.deviations()
        .forEach(
            (name, deviation) -> {
              Calibration.Margin margin = margins.get(name);
              if (margin != null) {
                intervals.put(name, margin.around(solution.number(name).orElseThrow(), deviation));
              }
            });
    return Collections.unmodifiableMap(intervals);
  }

  private double similarity() {
    return vote.precedents().isEmpty()
        ? 0
        : retrieved.nearest().orElse(vote.precedents().get(0).similarity());
  }

  private double novelty() {
    return !farOutside.isEmpty()
        ? 1
        : reading()
            .map(Novelty.Reading::novelty)
            .orElseGet(() -> Comparison.round(1 - similarity()));
  }

  /** A problem that says too little is not yet novel. */
  private List<String> unusual() {
    return !farOutside.isEmpty()
        ? farOutside
        : reading()
            .filter(
                each ->
                    each.novelty() >= domain.statistics().noveltyThreshold()
                        && coverage >= policy.thresholds().minCoverage())
            .map(Novelty.Reading::unusual)
            .orElse(List.of());
  }

  private Optional<Novelty.Reading> reading() {
    if (reading.isEmpty() && !vote.precedents().isEmpty()) {
      reading =
          policy.novelty().flatMap(model -> model.read(cases, query.problem(), 1 - similarity()));
    }
    return reading;
  }

  private Assessment assessment() {
    String source = facts.isMadeByRule() ? "rule" : "cases";
    return new Assessment(
        confidence(),
        calibration().isPresent(),
        vote.support(),
        vote.margin(),
        coverage,
        similarity(),
        cases.size(),
        facts.solution().isEmpty() ? "none" : source,
        unstated(),
        Inquiry.toReach(policy, problem, this::ranked),
        novelty(),
        unusual());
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
