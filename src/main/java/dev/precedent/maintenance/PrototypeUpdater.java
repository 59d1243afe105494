package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Numbers;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.rules.facts.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Keeps cases as prototypes, each of which moves towards the cases that it takes in. */
final class PrototypeUpdater {
  private PrototypeUpdater() {}

  static Optional<Finding> nearest(WorkingSet working, Case each) {
    Values label = working.agreement.classOf(each.solution());
    Predicate<Function<String, Value>> differs =
        row ->
            label.known().entrySet().stream()
                .anyMatch(entry -> !row.apply(entry.getKey()).equals(entry.getValue()));
    Comparator<Case> seniority =
        Comparator.comparingInt((Case other) -> -other.standsFor())
            .thenComparingLong(Case::revision)
            .thenComparing(Case::id);
    return working.neighbours(each, 1).stream()
        .filter(other -> !differs.test(other::value) && seniority.compare(other.toCase(), each) < 0)
        .findFirst()
        .map(
            other -> {
              Filter rivals = new Filter(0, row -> new Value.Flag(differs.test(row)), null);
              double rival =
                  working
                      .base
                      .unconstrained()
                      .nearest(new Query(each.problem(), 1, working.domain.similarity(), rivals))
                      .stream()
                      .mapToDouble(Neighbour::similarity)
                      .findFirst()
                      .orElse(0);
              return new Finding.NearestPrototype(
                  each.id(),
                  other.id(),
                  other.similarity(),
                  rival,
                  each.standsFor() == 1 && working.archive.life(each.id()).confirmed());
            });
  }

  /**
   * A number becomes the mean of the two, by the cases that each stands for. Any other value
   * becomes the commonest among the latest of those cases. A region stays, since someone chose it.
   */
  static Case of(Vocabulary vocabulary, Case prototype, Case other, Archive archive) {
    Operations.require(!prototype.id().equals(other.id()), "It takes two different cases.");
    Operations.require(
        !prototype.isConstrained() && !other.isConstrained(),
        "A case with constraints is no prototype.");
    Operations.require(
        vocabulary
            .withoutNumbers(prototype.basis())
            .equals(vocabulary.withoutNumbers(other.basis())),
        "The two cases have different solutions.");
    Operations.require(
        (long) prototype.standsFor() + other.standsFor() <= Case.MAX_STANDS_FOR,
        "Together they stand for too many cases.");
    List<Values> roots =
        Stream.of(prototype, other).flatMap(each -> archive.roots(each.id()).stream()).toList();
    double part = (double) other.standsFor() / (prototype.standsFor() + other.standsFor());
    // A prototype holds a basis alone, since the rules that shaped its cases may not match it.
    Case first = prototype.with(prototype.problem(), prototype.basis());
    Case second =
        other.with(
            other.problem(), other.provenance().isAccepted() ? first.solution() : other.basis());
    Function<Attribute, Value> merged =
        attribute -> {
          Value own = first.get(attribute.name());
          Value theirs = second.get(attribute.name());
          if (own.isRegion() || !(theirs instanceof Value.Point)) {
            return own;
          } else if (!own.isKnown()) {
            return theirs;
          } else if (own instanceof Value.Real one && theirs instanceof Value.Real two) {
            return one.equals(two)
                ? one
                : new Value.Real(
                    Numbers.significant(one.value() * (1 - part) + two.value() * part, 7));
          }
          ToLongFunction<Value> count =
              value ->
                  roots.stream().filter(each -> each.get(attribute.name()).equals(value)).count();
          return count.applyAsLong(theirs) > count.applyAsLong(own) ? theirs : own;
        };
    return new Case(
        prototype.id(),
        Values.of(vocabulary.given(), merged),
        Constraints.NONE,
        Values.of(vocabulary.solution(), merged),
        prototype.explanation(),
        prototype.standsFor() + other.standsFor(),
        Provenance.NONE);
  }
}
