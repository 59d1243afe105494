/** Free text as terms: the stems of its words, and their runs of letters. */
@NullMarked
package dev.precedent.text;

import org.jspecify.annotations.NullMarked;
