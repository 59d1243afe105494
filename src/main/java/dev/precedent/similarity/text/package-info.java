/** Free text as terms: the stems of its words, and their runs of letters. */
@NullMarked
package dev.precedent.similarity.text;

import org.jspecify.annotations.NullMarked;
