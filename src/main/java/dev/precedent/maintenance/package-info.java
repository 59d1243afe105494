/** Findings about cases, plans of safe changes to them, and applying and undoing those. */
@NullMarked
package dev.precedent.maintenance;

import org.jspecify.annotations.NullMarked;
