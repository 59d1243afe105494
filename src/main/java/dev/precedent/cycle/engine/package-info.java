/** Runs a BPMN process. Only this package uses jBPM. */
@NullMarked
package dev.precedent.cycle.engine;

import org.jspecify.annotations.NullMarked;
