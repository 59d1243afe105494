/** The first phase: finds the precedents of a problem, and the corrections around it. */
@NullMarked
package dev.precedent.cycle.retrieve;

import org.jspecify.annotations.NullMarked;
