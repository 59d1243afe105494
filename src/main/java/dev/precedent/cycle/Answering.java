package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Attribute;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Question;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Timestamps;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Query;
import dev.precedent.rules.Facts;
import dev.precedent.rules.RuleBase;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.similarity.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stretch from a new problem to its decision: retrieve, reuse, revise. */
final class Answering implements Leg {
  private final Knowledge knowledge;
  private final Domain domain;
  private final CaseBase cases;
  private final Query query;
  private final Values problem;
  private final double coverage;
  private final Facts facts;
  private List<Match> matches = List.of();
  private Vote vote = Vote.NONE;

  Answering(Knowledge knowledge, RuleBase rules, CaseBase cases, Query query) {
    this.knowledge = knowledge;
    this.domain = knowledge.domain();
    this.cases = cases;
    this.query = query;
    problem = domain.vocabulary().derive(query.problem());
    coverage = domain.similarity().coverage(problem);
    facts = new Facts(rules, problem);
    facts.put(domain.thresholds());
  }

  @Override
  public void serve(Operation operation) {
    switch (operation) {
      case RETRIEVE -> {
        matches = cases.retrieve(query);
        facts.cite(matches);
      }
      case COMBINE -> {
        List<Vote.Ballot> ballots = new ArrayList<>();
        for (Match match : matches) {
          facts
              .adapted(match.precedent())
              .ifPresent(adapted -> ballots.add(new Vote.Ballot(match, adapted)));
        }
        vote = Vote.of(ballots, domain);
        facts.propose(vote.solution());
      }
      case STORE ->
          throw new RuleException(
              Knowledge.PROCESS
                  + ": the process tries to store an answer that nobody has confirmed.");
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
  public Variables variables() {
    return new Variables(status(), confidence(), coverage, novelty(), "", false, facts);
  }

  Answer answer(String id, Run run) {
    Status byRules = status();
    Status status = run.waits() ? Status.NEEDS_REVIEW : byRules;
    boolean answered = byRules == Status.SOLVED || byRules == Status.NEEDS_REVIEW;
    Optional<Values> solution = facts.solution().filter(any -> answered);
    List<String> reasons = reasons(byRules);
    List<Question> questions =
        facts.actions(Action.Ask.class).stream()
            .filter(any -> byRules == Status.NEEDS_INFORMATION)
            .map(ask -> new Question(domain.vocabulary().require(ask.attribute()).name()))
            .distinct()
            .toList();
    Decision decision =
        new Decision(
            id,
            status,
            solution.orElse(null),
            confidence(),
            false,
            coverage,
            novelty(),
            vote.candidates(),
            vote.precedents(),
            firings(),
            reasons.isEmpty() && run.waits() ? List.of("The process asks for a review") : reasons,
            questions,
            run.steps(),
            run.path(),
            knowledge.version(),
            cases.revision(),
            query.problem(),
            Timestamps.now(),
            List.of());
    return new Answer(
        decision,
        solution.orElse(requireNonNullElse(vote.solution(), Values.NONE)),
        run.instance());
  }

  private Status status() {
    if (!facts.actions(Action.Abstain.class).isEmpty()) {
      return Status.ABSTAINED;
    } else if (!facts.actions(Action.Ask.class).isEmpty()) {
      return Status.NEEDS_INFORMATION;
    } else if (facts.solution().isEmpty()) {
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
        ? List.of("No case or rule gave a solution")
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

  private double confidence() {
    return facts.isMadeByRule() ? 0 : vote.confidence();
  }

  private double similarity() {
    return vote.precedents().isEmpty() ? 0 : vote.precedents().get(0).similarity();
  }

  private double novelty() {
    return Comparison.round(1 - similarity());
  }

  private Assessment assessment() {
    String source = facts.isMadeByRule() ? "rule" : "cases";
    return new Assessment(
        confidence(),
        false,
        vote.support(),
        vote.margin(),
        coverage,
        similarity(),
        cases.size(),
        facts.solution().isEmpty() ? "none" : source,
        unstated(),
        Gaps.toReach(domain, problem));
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
