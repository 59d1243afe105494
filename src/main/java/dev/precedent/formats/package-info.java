/** Files in and out. Only this package uses file parsers. */
@NullMarked
package dev.precedent.formats;

import org.jspecify.annotations.NullMarked;
