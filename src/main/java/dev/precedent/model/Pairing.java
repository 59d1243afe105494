package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A part of the query's value, and the part of the case's that it was matched with.
 *
 * @param query a word, or a node's id; empty for what a text's learned topics add
 * @param stored the same in the case
 * @param score for words, what they add to the attribute's score; for nodes, how alike the two are
 */
public record Pairing(String query, @JsonProperty("case") String stored, double score) {}
