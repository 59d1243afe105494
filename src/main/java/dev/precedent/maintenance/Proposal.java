package dev.precedent.maintenance;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change to the case base.
 *
 * @param operation its name, in lower case
 * @param rule the rule or the method that asks for it; empty for a person's
 * @param cases the ids of the cases that it takes
 * @param reason why it is proposed, or why it was refused
 * @param result the id of the case that it gives; null for a retirement or a refusal
 * @param changes the values in which that case differs from the first that it takes
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Proposal(
    String operation,
    String rule,
    List<String> cases,
    String reason,
    @Nullable String result,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Value> changes) {}
