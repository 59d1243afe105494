package dev.precedent.maintenance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What maintenance proposes, or has done.
 *
 * @param applied whether the proposals are stored
 * @param proposals the changes, in order
 * @param refused those that are unsafe or do not suit their cases, with why
 * @param casesBefore how many current cases there were
 * @param casesAfter and how many the proposals leave
 * @param effect on held-out answers; null where it was not measured
 */
public record Batch(
    boolean applied,
    List<Proposal> proposals,
    List<Proposal> refused,
    long casesBefore,
    long casesAfter,
    @Nullable Effect effect) {}
