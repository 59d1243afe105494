package dev.precedent.model;

import java.util.List;

/**
 * The point of a generalized case that suits a problem best.
 *
 * @param values its value for each attribute that the case leaves open
 * @param binding the constraints that it lies on, or that keep it from a better value
 * @param lower its similarity
 * @param upper the most that any point of the case can score
 */
public record BestPoint(Values values, List<String> binding, double lower, double upper) {
  /** The case with this point in place of its regions. */
  public Case of(Case general) {
    return general.narrowedTo(values);
  }
}
