/** Infers a vocabulary from a file, for {@code init} and {@code import --extend}. */
@NullMarked
package dev.precedent.inference;

import org.jspecify.annotations.NullMarked;
