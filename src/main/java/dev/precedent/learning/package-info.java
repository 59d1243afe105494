/**
 * Improves a domain's knowledge from its cases. It stores nothing, and gives the files to write.
 */
@NullMarked
package dev.precedent.learning;

import org.jspecify.annotations.NullMarked;
