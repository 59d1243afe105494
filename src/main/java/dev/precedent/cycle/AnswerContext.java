package dev.precedent.cycle;

import dev.precedent.cycle.revise.ClassDistributions;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Policy;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.rules.drools.RuleBase;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one problem is answered with.
 *
 * @param filter the cases that it may cite
 * @param spreads what is kept of the cases for ranking questions
 */
public record AnswerContext(
    Knowledge knowledge,
    RuleBase rules,
    CaseBase cases,
    Filter filter,
    ClassDistributions.Latest spreads) {
  public Policy policy() {
    return knowledge.policy();
  }

  /** The vocabulary that people and rules know, without what learning made up. */
  public Vocabulary vocabulary() {
    return knowledge.authored().vocabulary();
  }

  public Query query(Values problem) {
    Domain domain = knowledge.domain();
    return new Query(problem, domain.k(), domain.similarity(), filter);
  }

  /**
   * From the least to the greatest position that an attribute is declared with, or has in a case.
   */
  public Optional<Type.Range> experience(Attribute attribute) {
    Type.Range declared = attribute.type() instanceof Type.Ordered line ? line.range() : null;
    return Stream.concat(Stream.ofNullable(declared), cases.span(attribute.name()).stream())
        .reduce(
            (one, other) ->
                new Type.Range(
                    Math.min(one.low(), other.low()), Math.max(one.high(), other.high())));
  }

  /** Whether the signals of an answer's confidence will be read. */
  public boolean judges(Purpose purpose) {
    return purpose == Purpose.CALIBRATION || policy().calibration().isPresent();
  }

  /** Whether the solution has a number. */
  public boolean estimates() {
    return vocabulary().categories().size() + vocabulary().composites().size()
        < vocabulary().solution().size();
  }

  public Agreement agreement() {
    return new Agreement(knowledge.domain(), cases);
  }
}
