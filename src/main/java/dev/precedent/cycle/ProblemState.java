package dev.precedent.cycle;

import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A problem as one run of the process sees it.
 *
 * @param problem what was given, without the new values
 * @param newValues what is new to an inferred list, and so cannot be compared
 * @param point the values that stand for the problem's regions; where one is lacking, it is unknown
 * @param wishes whether the regions say what would do, and not what is uncertain. Retrieval then
 *     takes them whole
 * @param elsewhere what the other points of the regions showed
 */
public record ProblemState(
    Values problem, Values newValues, Values point, boolean wishes, RangeEvidence elsewhere) {

  static ProblemState of(Values given, Vocabulary vocabulary) {
    Values newValues = vocabulary.newValues(given);
    return new ProblemState(
        given.without(newValues.known().keySet()),
        newValues,
        Values.NONE,
        false,
        RangeEvidence.NOWHERE);
  }

  /** This problem with some values replaced; an unknown one is taken away. */
  ProblemState with(Map<String, Value> changes, Vocabulary vocabulary) {
    ProblemState changed = of(given().with(changes).only(vocabulary.given()), vocabulary);
    return new ProblemState(
        changed.problem, changed.newValues, point.without(changes.keySet()), wishes, elsewhere);
  }

  /** This problem, at the point that was found for another. */
  ProblemState like(ProblemState other) {
    return new ProblemState(problem, newValues, other.point, other.wishes, other.elsewhere);
  }

  Values given() {
    return newValues.isEmpty() ? problem : problem.with(newValues.known());
  }

  public ProblemState at(Values other) {
    return new ProblemState(problem, newValues, other, wishes, elsewhere);
  }

  ProblemState wishing() {
    return new ProblemState(problem, newValues, point, true, elsewhere);
  }

  public ProblemState knowing(RangeEvidence others) {
    return new ProblemState(problem, newValues, point, wishes, others);
  }

  public List<String> regions() {
    return problem.regions() == 0 ? List.of() : problem.where(Value::isRegion);
  }

  /** The problem at the point, as rules see it. */
  public Values atPoint() {
    return problem.regions() == 0 ? problem : problem.without(regions()).with(point.known());
  }

  /** The problem as retrieval sees it. */
  public Values compared() {
    return wishes ? problem : atPoint();
  }

  /** The attributes of which the caller has said all that can be said. */
  public List<String> settled() {
    return Stream.concat(
            newValues.known().keySet().stream(), problem.where(Value.ANY::equals).stream())
        .toList();
  }
}
