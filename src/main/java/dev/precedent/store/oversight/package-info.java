/** The tables of monitoring, renewal, blinded comparisons and learning runs. */
@NullMarked
package dev.precedent.store.oversight;

import org.jspecify.annotations.NullMarked;
