package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * A problem that occurred, and the solution that held for it.
 *
 * @param id the case's name, which stays the same through edits
 * @param problem what was observed
 * @param solution what held; a case without one is stored but never cited
 * @param explanation free text, or empty
 * @param revision the revision of the case base that wrote this state; 0 before it is stored
 */
public record Case(
    String id,
    Values problem,
    Values solution,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String explanation,
    @JsonIgnore long revision) {
  /** A case that is not yet stored, and has no explanation. */
  public Case(String id, Values problem, Values solution) {
    this(id, problem, solution, "", 0);
  }

  /** The id of the nth case that came without one. */
  public static String numbered(long number) {
    return "case-" + number;
  }

  /** An attribute's value, from whichever part holds it. */
  public Value get(String attribute) {
    Value value = problem.get(attribute);
    return value.isKnown() ? value : solution.get(attribute);
  }

  public Case with(Values newProblem, Values newSolution) {
    return new Case(id, newProblem, newSolution, explanation, revision);
  }

  public Case withId(String newId) {
    return new Case(newId, problem, solution, explanation, revision);
  }

  public Case withExplanation(String text) {
    return new Case(id, problem, solution, text, revision);
  }
}
