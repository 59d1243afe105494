/**
 * Learning runs as cases: each with a profile of its data, the design that it chose, and its
 * result.
 */
@NullMarked
package dev.precedent.learning.runs;

import org.jspecify.annotations.NullMarked;
