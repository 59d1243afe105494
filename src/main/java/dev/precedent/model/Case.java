package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A problem that occurred, and the solution that held for it.
 *
 * @param id the case's name, which stays the same through edits
 * @param problem what was observed
 * @param constraints what ties its regions together; most cases have none
 * @param solution what held; a case without one is stored but never cited
 * @param explanation free text, or empty
 * @param standsFor how many cases it stands for: 1, unless it was merged from others
 * @param provenance how its solution came about
 * @param revision the revision of the case base that wrote this state; 0 before it is stored
 * @param carriedFrom if a rename or maintenance wrote this state, the revision in which a person or
 *     a file last gave the case; else 0
 */
public record Case(
    String id,
    Values problem,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Constraints constraints,
    Values solution,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String explanation,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = One.class) int standsFor,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = Provenance.Usual.class)
        Provenance provenance,
    @JsonIgnore long revision,
    @JsonIgnore long carriedFrom) {
  /** The most cases that one may stand for. */
  public static final int MAX_STANDS_FOR = 1_000_000_000;

  /** Tells Jackson to leave out a count of 1, by being equal to it. */
  static final class One {
    @Override
    public boolean equals(@Nullable Object count) {
      return Objects.equals(count, 1);
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }

  /** Reads a case's JSON, which leaves out what is usual. */
  @JsonCreator
  static Case read(
      @JsonProperty("id") String id,
      @JsonProperty("problem") Values problem,
      @JsonProperty("constraints") @Nullable Constraints constraints,
      @JsonProperty("solution") Values solution,
      @JsonProperty("explanation") @Nullable String explanation,
      @JsonProperty("standsFor") int standsFor,
      @JsonProperty("provenance") @Nullable Provenance provenance) {
    return new Case(
        id,
        problem,
        requireNonNullElse(constraints, Constraints.NONE),
        solution,
        requireNonNullElse(explanation, ""),
        Math.max(1, standsFor),
        requireNonNullElse(provenance, Provenance.NONE));
  }

  /** One that is not yet stored. */
  public Case(
      String id,
      Values problem,
      Constraints constraints,
      Values solution,
      String explanation,
      int standsFor,
      Provenance provenance) {
    this(id, problem, constraints, solution, explanation, standsFor, provenance, 0, 0);
  }

  /** A case that stands for itself alone. */
  public Case(String id, Values problem, Values solution, String explanation, long revision) {
    this(id, problem, Constraints.NONE, solution, explanation, 1, Provenance.NONE, revision, 0);
  }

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
    return new Case(
        id,
        newProblem,
        constraints,
        newSolution,
        explanation,
        standsFor,
        provenance,
        revision,
        carriedFrom);
  }

  /** This case with other values for some of the attributes that it has. */
  public Case narrowedTo(Values values) {
    UnaryOperator<Values> narrow =
        part -> {
          Map<String, Value> changes = new HashMap<>(values.known());
          changes.keySet().retainAll(part.known().keySet());
          return part.with(changes);
        };
    return with(narrow.apply(problem), narrow.apply(solution));
  }

  public Case subjectTo(Constraints newConstraints) {
    return new Case(
        id,
        problem,
        newConstraints,
        solution,
        explanation,
        standsFor,
        provenance,
        revision,
        carriedFrom);
  }

  @JsonIgnore
  public boolean isConstrained() {
    return !constraints.isEmpty();
  }

  /** Whether it is a problem that occurred, and not a family of them. */
  @JsonIgnore
  public boolean isPoint() {
    return problem.regions() == 0 && constraints.isEmpty();
  }

  /** Whether both describe the same problems. */
  public boolean hasProblemOf(Case other) {
    return problem.equals(other.problem) && constraints.equals(other.constraints);
  }

  public Case withId(String newId) {
    return new Case(
        newId,
        problem,
        constraints,
        solution,
        explanation,
        standsFor,
        provenance,
        revision,
        carriedFrom);
  }

  public Case withExplanation(String text) {
    return new Case(
        id, problem, constraints, solution, text, standsFor, provenance, revision, carriedFrom);
  }

  /** This case as written by another revision; with 0, two states of the same content are equal. */
  public Case at(long newRevision) {
    return new Case(
        id, problem, constraints, solution, explanation, standsFor, provenance, newRevision, 0);
  }

  public Case standingFor(int count) {
    return new Case(
        id, problem, constraints, solution, explanation, count, provenance, revision, carriedFrom);
  }

  public Case from(Provenance newProvenance) {
    return new Case(
        id,
        problem,
        constraints,
        solution,
        explanation,
        standsFor,
        newProvenance,
        revision,
        carriedFrom);
  }

  /** The revision that tells how recent it is. */
  public long dated() {
    return carriedFrom > 0 ? carriedFrom : revision;
  }

  /** Its solution as it is before the rules act. */
  public Values basis() {
    return provenance.basisOf(solution);
  }

  /** Whether it can be a precedent, which takes both a finding and a solution. */
  public boolean canAnswer() {
    return !problem.isEmpty() && !solution.isEmpty();
  }
}
