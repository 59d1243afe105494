package dev.precedent.cycle;

import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.store.WaitingInstance;
import java.util.List;
import java.util.Optional;

/**
 * What a run of the process gives, for its caller to store.
 *
 * @param guess its solution, or that of the first candidate where it has none
 * @param signs those of the guess, if they were read and it is the vote's own
 * @param waiting the instance, if it waits and was asked to be durable
 * @param sent the names of the messages that it sent
 * @param escalated whether it escalated the review
 */
public record Answer(
    Decision decision,
    Values guess,
    Optional<ConfidenceSignals> signs,
    Optional<WaitingInstance> waiting,
    List<String> sent,
    boolean escalated) {
  /** The reason of a decision that a timer has ended. */
  public static final String EXPIRED = "The review's deadline passed";

  /** One that no run stands behind. */
  public static Answer of(Decision decision, Optional<WaitingInstance> waiting) {
    return new Answer(decision, Values.NONE, Optional.empty(), waiting, List.of(), false);
  }

  Answer warning(String more) {
    return new Answer(decision.warning(more), guess, signs, waiting, sent, escalated);
  }
}
