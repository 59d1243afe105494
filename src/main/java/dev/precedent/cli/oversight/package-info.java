/** The commands that watch, renew and report on a domain. */
@NullMarked
package dev.precedent.cli.oversight;

import org.jspecify.annotations.NullMarked;
