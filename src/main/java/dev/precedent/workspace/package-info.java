/** An open domain: its knowledge, the compiled cycle, its store and its cases in memory. */
@NullMarked
package dev.precedent.workspace;

import org.jspecify.annotations.NullMarked;
