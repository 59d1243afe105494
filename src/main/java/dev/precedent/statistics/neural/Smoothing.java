package dev.precedent.statistics.neural;

/**
 * What keeps a network from learning its cases by heart.
 *
 * @param decay one over the variance of the prior on its weights
 * @param epochs how often it sees each case, unless its least number of steps takes more
 */
public record Smoothing(double decay, int epochs) {}
