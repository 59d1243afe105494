/**
 * Small neural networks. They tell how near two problems are, and how a number changes between
 * them. They never give an answer.
 */
@NullMarked
package dev.precedent.statistics.neural;

import org.jspecify.annotations.NullMarked;
