package dev.precedent.model.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.model.Case;
import org.jspecify.annotations.Nullable;

/**
 * One entry in a case's history.
 *
 * @param value the case as it was
 * @param origin where this state came from
 * @param revision the revision that wrote it
 * @param at when, in ISO 8601
 * @param by who made that revision, or empty
 * @param closed the revision that replaced or retired it; null while it is current
 * @param closedAt when that was, or empty
 * @param closedBy who made that one, or empty
 */
public record CaseState(
    @JsonProperty("case") Case value,
    Origin origin,
    long revision,
    String at,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String by,
    @Nullable Long closed,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String closedAt,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String closedBy) {}
