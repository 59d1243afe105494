package dev.precedent.learning.runs;

import dev.precedent.learning.LearnReport;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a learning gave.
 *
 * @param files those of {@code learned/}, by path; empty if the earlier ones stay
 * @param report it takes time, and so is made when it is first asked for
 * @param run what later learnings can follow
 */
public record LearningResult(
    Optional<Map<String, String>> files, Supplier<LearnReport> report, LearningRun run) {}
