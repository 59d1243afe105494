package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * How one attribute of a case compares with the query's.
 *
 * @param query the query's value
 * @param stored the case's value
 * @param similarity their similarity, from 0 to 1
 * @param weight the attribute's weight
 * @param probability if a network gave the similarity: the chance of the query's value, given the
 *     rest of the case
 */
public record AttributeScore(
    Value query,
    @JsonProperty("case") Value stored,
    double similarity,
    double weight,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double probability) {}
