package dev.precedent.cycle;

import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.store.WaitingInstance;
import java.util.Optional;

/**
 * What a run of the process gives, for its caller to store.
 *
 * @param decision the decision
 * @param guess its solution, or that of the first candidate where it has none
 * @param signs those of the guess, if they were read and it is the vote's own
 * @param waiting the instance, if it waits at a human task and was asked to be durable
 */
public record Answer(
    Decision decision,
    Values guess,
    Optional<ConfidenceSignals> signs,
    Optional<WaitingInstance> waiting) {}
