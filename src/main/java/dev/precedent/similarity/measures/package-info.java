/** The built-in measures, each a small value whose fields are its parameters. */
@NullMarked
package dev.precedent.similarity.measures;

import org.jspecify.annotations.NullMarked;
