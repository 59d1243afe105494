package dev.precedent.model;

/**
 * Where a number of the solution probably lies.
 *
 * @param low the lower end
 * @param high the upper end
 * @param level the part of held-out cases whose true number lay within their interval
 */
public record Interval(double low, double high, double level) {}
