/** Discrete Bayesian networks: their files, inference in them, and learning them from cases. */
@NullMarked
package dev.precedent.statistics.bayes;

import org.jspecify.annotations.NullMarked;
