package dev.precedent.model.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;

/**
 * One step in the history of a domain's knowledge.
 *
 * @param number its place in the history, from 1
 * @param version the knowledge that came into use
 * @param at when, in ISO 8601
 * @param action what brought it into use, such as {@code solve}, {@code learn} or {@code restore}
 * @param by who published it; empty for any other action, or if that is not known
 */
public record KnowledgeUse(
    long number,
    String version,
    String at,
    String action,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) String by) {}
