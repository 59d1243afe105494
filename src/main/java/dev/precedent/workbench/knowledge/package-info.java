/** The pages on which attributes, similarity and rules are read, edited and published. */
@NullMarked
package dev.precedent.workbench.knowledge;

import org.jspecify.annotations.NullMarked;
