/** A domain's knowledge: its files, their version, and what {@code domain.yaml} says. */
@NullMarked
package dev.precedent.knowledge;

import org.jspecify.annotations.NullMarked;
