/** The calls that a process makes: to a Java handler, or to an address. */
@NullMarked
package dev.precedent.calls;

import org.jspecify.annotations.NullMarked;
