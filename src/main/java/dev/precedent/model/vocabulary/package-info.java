/** The attributes of a domain, and what they demand of a value. */
@NullMarked
package dev.precedent.model.vocabulary;

import org.jspecify.annotations.NullMarked;
