package dev.precedent;

import java.util.List;

/**
 * What an erasure did.
 *
 * @param decisions the decisions that were deleted
 * @param states how many states of the case were
 * @param derived the other cases that had taken it in, and lost those states
 * @param restored the cases that are back as they were before that merge
 * @param learnedDropped whether learned knowledge had seen it, and was deleted
 * @param learnedKept whether it had seen it, and still serves without the parts that could show it
 * @param files the files in the domain's folder that still hold it, and are yours to edit
 * @param reassigned of a subject, what once named it and was kept, since it is now another
 *     subject's
 */
public record Erasure(
    List<String> decisions,
    int states,
    List<String> derived,
    List<String> restored,
    boolean learnedDropped,
    boolean learnedKept,
    List<String> files,
    List<String> reassigned) {
  /** What became of the learned knowledge; empty if it had not seen the case. */
  public String learning() {
    return learnedKept
        ? "What was learned had seen it. It still serves, without the parts that could show a"
            + " single case."
        : learnedDropped ? "What was learned had seen it, and is deleted." : "";
  }
}
