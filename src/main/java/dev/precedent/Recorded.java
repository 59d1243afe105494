package dev.precedent;

import dev.precedent.authoring.TestReport;

/**
 * A scenario that was made from a decision.
 *
 * @param file its path in the domain's folder
 * @param ownCases whether it holds the decision's precedents; it does not if they alone answer
 *     otherwise
 * @param corrected whether it expects a person's correction, and not the answer that was given
 * @param result what comes of it under the folder's knowledge
 */
public record Recorded(
    String file, boolean ownCases, boolean corrected, TestReport.Result result) {}
