/** Parses, compiles and fires DRL. Only this package uses Drools. */
@NullMarked
package dev.precedent.rules.drools;

import org.jspecify.annotations.NullMarked;
