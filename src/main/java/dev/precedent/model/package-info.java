/** Vocabulary, values, cases and decisions, all immutable. */
@NullMarked
package dev.precedent.model;

import org.jspecify.annotations.NullMarked;
