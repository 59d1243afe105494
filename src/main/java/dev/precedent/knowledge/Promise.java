package dev.precedent.knowledge;

/**
 * How a version of the knowledge did on held-out cases.
 *
 * @param answers how many were answered
 * @param accuracy the part that was right; for numbers, within the tolerance
 * @param unreviewed the part that was sure enough to skip review
 * @param error the part of those that was wrong
 */
public record Promise(int answers, double accuracy, double unreviewed, double error) {}
