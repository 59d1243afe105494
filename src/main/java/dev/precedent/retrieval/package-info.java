/** The similarity service: finds the cases most like a problem. */
@NullMarked
package dev.precedent.retrieval;

import org.jspecify.annotations.NullMarked;
