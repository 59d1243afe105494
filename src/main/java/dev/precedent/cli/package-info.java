/** The command line: a thin door to the public API. Only this package uses picocli. */
@NullMarked
package dev.precedent.cli;

import org.jspecify.annotations.NullMarked;
