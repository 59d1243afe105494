/** The commands of a rule author. */
@NullMarked
package dev.precedent.cli.authoring;

import org.jspecify.annotations.NullMarked;
