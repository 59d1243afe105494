package dev.precedent.statistics.concepts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.model.Concept;
import dev.precedent.model.Values;
import java.util.List;

/**
 * A concept with its place in the hierarchy.
 *
 * @param path the way to it from the top, as in {@code 2.1}, with the largest child as 1. It holds
 *     until the cases change
 * @param concept in JSON its keys stand beside the others
 * @param prototype the mean of each number, and the commonest value of each category
 * @param branches how many concepts are directly below it
 * @param children those, as deep as was asked
 */
public record Branch(
    String path,
    @JsonUnwrapped Concept concept,
    Values prototype,
    int branches,
    List<Branch> children) {}
