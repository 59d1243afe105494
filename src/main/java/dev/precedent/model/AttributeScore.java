package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * How one attribute of a case compares with the query's.
 *
 * @param query the query's value
 * @param stored the case's value
 * @param similarity their similarity, from 0 to 1
 * @param weight the attribute's weight
 */
public record AttributeScore(
    Value query, @JsonProperty("case") Value stored, double similarity, double weight) {}
