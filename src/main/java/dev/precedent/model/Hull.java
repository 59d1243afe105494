package dev.precedent.model;

import java.util.List;

/**
 * A coarse outline of a case with constraints, which lets a search pass it over without solving it.
 *
 * @param stamp a hash of all that it was made from; with another, it is out of date
 * @param reads the attributes that the constraints rest on
 * @param box for those that vary, the narrowest values that hold every point
 * @param point one point that meets the constraints
 * @param faces half-spaces that hold every point: for each attribute of the box a factor, and then
 *     the limit of their sum
 */
@SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
public record Hull(long stamp, List<String> reads, Values box, Values point, double[][] faces) {}
