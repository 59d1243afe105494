package dev.precedent;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.model.Precedent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Why one case scores as it does.
 *
 * @param precedent its similarity, with the score of each attribute and group
 * @param costs for each attribute, how much higher the similarity would be if it alone matched
 * @param rank its place among all cases; null if it is past the first 1,000 or has no solution
 */
public record Compared(
    @JsonUnwrapped Precedent precedent, Map<String, Double> costs, @Nullable Integer rank) {}
