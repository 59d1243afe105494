/** Stored decisions: making them, the verdicts on them, their deadlines, and replaying them. */
@NullMarked
package dev.precedent.decisions;

import org.jspecify.annotations.NullMarked;
