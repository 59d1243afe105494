package dev.precedent.learning;

import java.util.Map;
import java.util.Optional;

/**
 * What one learning gave.
 *
 * @param files the content of {@code learned/} by path; empty if what is there should stay
 * @param report what was found
 */
public record LearningResult(Optional<Map<String, String>> files, LearnReport report) {}
