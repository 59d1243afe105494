/** How unlike the known cases a problem is, and which such problems may be a class of their own. */
@NullMarked
package dev.precedent.statistics.novelty;

import org.jspecify.annotations.NullMarked;
