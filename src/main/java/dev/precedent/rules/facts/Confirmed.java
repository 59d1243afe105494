package dev.precedent.rules.facts;

/**
 * How an outcome became known, for the {@code retain} rules.
 *
 * @param right whether the system had given exactly this solution
 * @param verdict {@code accept}, {@code correct} or {@code confirm}
 * @param generalized whether a generalized precedent voted for another solution than this
 * @param rightByAcceptable under IB3, whether the nearest acceptable case has this solution
 */
public record Confirmed(
    boolean right, String verdict, boolean generalized, boolean rightByAcceptable) {}
