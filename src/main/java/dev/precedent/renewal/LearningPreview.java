package dev.precedent.renewal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.learning.LearnReport;

/**
 * What {@code learn --dry-run} found. Nothing was written.
 *
 * @param learning from all cases but those of the comparison; in JSON its keys stand beside the
 *     other
 */
public record LearningPreview(@JsonUnwrapped LearnReport learning, HeadToHead comparison) {}
