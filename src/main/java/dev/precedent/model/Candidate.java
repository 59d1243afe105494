package dev.precedent.model;

/**
 * One combination of the solution's categories that precedents voted for.
 *
 * @param solution the categories; empty when the solution has only numbers
 * @param support the sum of its precedents' shares
 */
public record Candidate(Values solution, double support) {}
