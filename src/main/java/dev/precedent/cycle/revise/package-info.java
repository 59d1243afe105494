/**
 * The third phase: judges how sure an answer is, and whether to ask, abstain or have it reviewed.
 */
@NullMarked
package dev.precedent.cycle.revise;

import org.jspecify.annotations.NullMarked;
