/** Reads and edits {@code domain.yaml}. Only this package uses SnakeYAML. */
@NullMarked
package dev.precedent.knowledge.yaml;

import org.jspecify.annotations.NullMarked;
