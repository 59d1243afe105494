package dev.precedent.rules.facts;

/** Tells the {@code revise} rules that this answer was drawn at random for a review. */
public record SpotCheck() {}
