package dev.precedent.model;

/**
 * One answer that precedents voted for.
 *
 * @param solution its categories, sets, lists and texts; empty when the solution has only numbers
 * @param support the sum of its precedents' shares
 */
public record Candidate(Values solution, double support) {}
