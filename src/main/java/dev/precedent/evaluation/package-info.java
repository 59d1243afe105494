/** Measures how well a domain answers, by running the real cycle on cases that are held out. */
@NullMarked
package dev.precedent.evaluation;

import org.jspecify.annotations.NullMarked;
