package dev.precedent.rules.facts;

import org.jspecify.annotations.Nullable;

/**
 * What one decision of a DMN model gave.
 *
 * @param name the decision's name
 * @param value a Double, a String, a Boolean, a date or time, or a List or Map of those; or null
 */
public record DmnDecision(String name, @Nullable Object value) {}
