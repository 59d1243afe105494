/** Who may call a server, and whom it calls. */
@NullMarked
package dev.precedent.model.access;

import org.jspecify.annotations.NullMarked;
