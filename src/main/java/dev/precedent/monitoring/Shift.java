package dev.precedent.monitoring;

/**
 * How one attribute differs between the latest problems and the cases that the knowledge was made
 * from.
 *
 * @param kind {@code values} or {@code missing}
 * @param size from 0 to 1: the part of the problems that would have to change to undo it
 * @param message what has changed
 */
public record Shift(String attribute, String kind, double size, String message) {}
