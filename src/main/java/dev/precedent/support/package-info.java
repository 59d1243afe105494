/** Small helpers that know nothing of cases: laziness, background work, hashes and times. */
@NullMarked
package dev.precedent.support;

import org.jspecify.annotations.NullMarked;
