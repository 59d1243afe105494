package dev.precedent.rules.facts;

import java.time.LocalDate;

/**
 * The day for which a decision is made. Unlike the clock, it is the same when that is replayed.
 *
 * @param date today, unless the caller gave another
 */
public record DecisionDate(LocalDate date) {}
