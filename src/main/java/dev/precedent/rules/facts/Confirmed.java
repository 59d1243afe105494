package dev.precedent.rules.facts;

/**
 * How an outcome became known, for the {@code retain} rules.
 *
 * @param right whether the system had given exactly this solution
 * @param verdict {@code accept}, {@code correct} or {@code confirm}
 */
public record Confirmed(boolean right, String verdict) {}
