package dev.precedent.model.explanation;

import java.util.List;

/**
 * Why a rule did not fire.
 *
 * @param rule its name
 * @param file the file that holds it
 * @param line that of the condition, or else of the rule; in a decision table, the row
 * @param condition the first that failed, as written; empty if none did
 * @param met the values that this condition met, such as {@code flow = 120}
 * @param reason all that as a sentence, or what else kept the rule from firing
 */
public record Unfired(
    String rule, String file, int line, String condition, List<String> met, String reason) {}
