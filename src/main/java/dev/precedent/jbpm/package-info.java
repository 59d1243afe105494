/** Lets a jBPM process of your own call Precedent as one of its tasks. */
@NullMarked
package dev.precedent.jbpm;

import org.jspecify.annotations.NullMarked;
