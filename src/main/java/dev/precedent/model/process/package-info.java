/** What a decision records of its process: its waits, and what came from outside. */
@NullMarked
package dev.precedent.model.process;

import org.jspecify.annotations.NullMarked;
