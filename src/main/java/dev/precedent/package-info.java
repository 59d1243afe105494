/** Precedent's public API. Start at {@link dev.precedent.Reasoner}. */
@NullMarked
package dev.precedent;

import org.jspecify.annotations.NullMarked;
