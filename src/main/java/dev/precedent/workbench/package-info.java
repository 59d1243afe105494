/** The pages of the workbench, as HTML. The server signs people in, and brings them here. */
@NullMarked
package dev.precedent.workbench;

import org.jspecify.annotations.NullMarked;
