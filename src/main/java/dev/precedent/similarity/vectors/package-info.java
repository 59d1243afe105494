/** Finds vectors near another without comparing all. */
@NullMarked
package dev.precedent.similarity.vectors;

import org.jspecify.annotations.NullMarked;
