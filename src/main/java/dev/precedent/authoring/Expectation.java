package dev.precedent.authoring;

import java.util.Optional;
import java.util.function.Function;

/**
 * One thing that a scenario expects.
 *
 * @param line where it says so
 * @param subject what it is about, such as {@code solution.power}
 * @param expected the wanted value, as it is shown
 * @param rule the rule that must fire, or empty
 * @param otherwise gives the actual value if that is not the wanted one
 */
public record Expectation(
    int line,
    String subject,
    String expected,
    String rule,
    Function<Observed, Optional<String>> otherwise) {}
