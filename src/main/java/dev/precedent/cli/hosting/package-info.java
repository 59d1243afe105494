/** The commands that operate a server and its store. */
@NullMarked
package dev.precedent.cli.hosting;

import org.jspecify.annotations.NullMarked;
