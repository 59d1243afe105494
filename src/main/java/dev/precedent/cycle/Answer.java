package dev.precedent.cycle;

import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.model.WaitingInstance;
import java.util.Map;
import java.util.Optional;

/**
 * What a run of the process gives, for its caller to store.
 *
 * @param decision the decision
 * @param guess its solution, or that of the first candidate where it has none
 * @param deviations if the guess is the vote's own: by number, how far the precedents lie from it
 * @param waiting the instance, if it waits at a human task and was asked to be durable
 */
public record Answer(
    Decision decision,
    Values guess,
    Optional<Map<String, Double>> deviations,
    Optional<WaitingInstance> waiting) {}
