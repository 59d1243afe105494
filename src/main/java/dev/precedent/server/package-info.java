/** The HTTP service: a thin door to {@link dev.precedent.Service}. */
@NullMarked
package dev.precedent.server;

import org.jspecify.annotations.NullMarked;
