/** Reads a BPMN file into the steps and flows that Precedent can run, and refuses all else. */
@NullMarked
package dev.precedent.cycle.bpmn;

import org.jspecify.annotations.NullMarked;
