/** Improves a domain's knowledge from its cases. */
@NullMarked
package dev.precedent.learning;

import org.jspecify.annotations.NullMarked;
