package dev.precedent.cycle;

import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Policy;
import dev.precedent.model.Attribute;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.rules.RuleBase;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one problem is answered with.
 *
 * @param filter the cases that it may cite
 * @param spreads what is kept of the cases for ranking questions
 */
record Setting(
    Knowledge knowledge, RuleBase rules, CaseBase cases, Filter filter, Spreads.Latest spreads) {
  Policy policy() {
    return knowledge.policy();
  }

  /** The vocabulary that people and rules know, without what learning made up. */
  Vocabulary vocabulary() {
    return knowledge.authored().vocabulary();
  }

  Query query(Values problem) {
    Domain domain = knowledge.domain();
    return new Query(problem, domain.k(), domain.similarity(), filter);
  }

  /**
   * From the least to the greatest position that an attribute is declared with, or has in a case.
   */
  Optional<Type.Range> experience(Attribute attribute) {
    Type.Range declared = attribute.type() instanceof Type.Ordered line ? line.range() : null;
    return Stream.concat(Stream.ofNullable(declared), cases.span(attribute.name()).stream())
        .reduce(
            (one, other) ->
                new Type.Range(
                    Math.min(one.low(), other.low()), Math.max(one.high(), other.high())));
  }

  /** Whether the solution has a number. */
  boolean estimates() {
    return vocabulary().categories().size() < vocabulary().solution().size();
  }

  Agreement agreement() {
    return new Agreement(knowledge.domain(), cases);
  }
}
