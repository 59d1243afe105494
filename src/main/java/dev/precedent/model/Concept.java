package dev.precedent.model;

/**
 * A group of like cases in the hierarchy.
 *
 * @param medoid the id of the case that lies nearest to its middle
 * @param cases how many cases it has
 * @param telling the few values of its prototype that most set it apart from its parent's other
 *     cases
 * @param solution its commonest categories; empty if the solution has none
 * @param purity the part of its cases that has those
 */
public record Concept(String medoid, int cases, Values telling, Values solution, double purity) {}
