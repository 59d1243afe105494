/**
 * The case-based reasoning cycle. {@link dev.precedent.cycle.Cycle} runs the BPMN process, and each
 * task calls its phase: retrieve, reuse, revise or retain.
 */
@NullMarked
package dev.precedent.cycle;

import org.jspecify.annotations.NullMarked;
