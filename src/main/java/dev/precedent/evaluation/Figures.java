package dev.precedent.evaluation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The main figures of an {@link Evaluation}; those that do not apply to the domain's solution are
 * null.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Figures(
    @Nullable Double accuracy,
    @Nullable Double balancedAccuracy,
    Map<String, Double> meanAbsoluteErrors,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Double> f1) {}
