/** Reads workbooks as Excel shows them, for cases and decision tables alike. */
@NullMarked
package dev.precedent.formats.xlsx;

import org.jspecify.annotations.NullMarked;
