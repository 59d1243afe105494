/** Prints results for people, in a terminal. */
@NullMarked
package dev.precedent.cli.output;

import org.jspecify.annotations.NullMarked;
