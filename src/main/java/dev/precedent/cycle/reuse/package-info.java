/** The second phase: combines the adapted precedents by their vote. */
@NullMarked
package dev.precedent.cycle.reuse;

import org.jspecify.annotations.NullMarked;
