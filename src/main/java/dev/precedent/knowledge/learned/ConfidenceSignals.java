package dev.precedent.knowledge.learned;

import dev.precedent.model.Values;
import dev.precedent.retrieval.Surroundings;
import java.util.List;
import java.util.Map;

/**
 * What an answer shows of being right, before a {@link Calibration} weighs it.
 *
 * @param answer the winner's categories
 * @param vote the winner's support; for numbers alone, how well the precedents agree
 * @param deviations by number, how far the precedents lie from the answer
 * @param sureness that of the closest call among the items; a half without any
 * @param around what the cases beyond the precedents say
 * @param known the part of what bears on an answer that the problem gives
 * @param unknown the attributes that bear on it, and that the problem lacks
 */
public record ConfidenceSignals(
    Values answer,
    double vote,
    Map<String, Double> deviations,
    double sureness,
    Surroundings.Reading around,
    double known,
    List<String> unknown) {}
