/** What a node tells Prometheus. */
@NullMarked
package dev.precedent.server.metrics;

import org.jspecify.annotations.NullMarked;
