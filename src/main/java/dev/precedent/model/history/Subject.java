package dev.precedent.model.history;

import dev.precedent.model.Case;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that is stored of one patient or machine.
 *
 * @param attribute the attribute that names it
 * @param name its name, as it was asked for
 * @param cases its current cases, oldest first
 * @param retired the last states of those that are retired, or were merged into others
 * @param decisions its decisions, oldest first
 * @param reassigned the cases and decisions that once named it, and are now another subject's
 */
public record Subject(
    String attribute,
    String name,
    List<Case> cases,
    List<Case> retired,
    List<DecisionSummary> decisions,
    List<String> reassigned) {

  /** The ids of its cases and decisions. */
  public List<String> ids() {
    return Stream.concat(
            Stream.concat(cases.stream(), retired.stream()).map(Case::id),
            decisions.stream().map(DecisionSummary::id))
        .distinct()
        .toList();
  }
}
