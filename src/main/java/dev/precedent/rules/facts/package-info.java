/** The facts that are the same in every domain. Rule files see them without imports. */
@NullMarked
package dev.precedent.rules.facts;

import org.jspecify.annotations.NullMarked;
