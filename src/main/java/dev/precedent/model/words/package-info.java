/** Names and messages as people type and read them. */
@NullMarked
package dev.precedent.model.words;

import org.jspecify.annotations.NullMarked;
