/** The pages that take a spreadsheet. */
@NullMarked
package dev.precedent.workbench.uploads;

import org.jspecify.annotations.NullMarked;
