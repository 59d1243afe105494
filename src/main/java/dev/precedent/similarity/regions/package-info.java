/**
 * Cases with constraints: their best point by branch and bound, their hulls, and their samples. All
 * that a case leaves open becomes a number here, a category too.
 */
@NullMarked
package dev.precedent.similarity.regions;

import org.jspecify.annotations.NullMarked;
