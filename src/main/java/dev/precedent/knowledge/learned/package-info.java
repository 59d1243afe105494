/** What {@code learned/} and {@code calibration.yaml} hold, and how that follows a change. */
@NullMarked
package dev.precedent.knowledge.learned;

import org.jspecify.annotations.NullMarked;
