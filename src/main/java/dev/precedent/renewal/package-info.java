/** Trying other knowledge before it serves: renewals, and blinded comparisons by experts. */
@NullMarked
package dev.precedent.renewal;

import org.jspecify.annotations.NullMarked;
