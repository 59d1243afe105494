/** Findings about cases, and safe changes to them. It stores nothing, and gives plans to apply. */
@NullMarked
package dev.precedent.maintenance;

import org.jspecify.annotations.NullMarked;
