/** Runs the BPMN process and its tasks. Only this package uses jBPM. */
@NullMarked
package dev.precedent.cycle;

import org.jspecify.annotations.NullMarked;
