/** The fourth phase: makes a confirmed outcome a case. */
@NullMarked
package dev.precedent.cycle.retain;

import org.jspecify.annotations.NullMarked;
