/** Reads and writes single values: as JSON, as text, and as picture files. */
@NullMarked
package dev.precedent.model.codecs;

import org.jspecify.annotations.NullMarked;
