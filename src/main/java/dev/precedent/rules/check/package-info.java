/** Finds the mistakes in a rule that Drools would accept in silence. */
@NullMarked
package dev.precedent.rules.check;

import org.jspecify.annotations.NullMarked;
