/** A hierarchy of concepts over the cases' problems, which grows and shrinks a case at a time. */
@NullMarked
package dev.precedent.statistics.concepts;

import org.jspecify.annotations.NullMarked;
