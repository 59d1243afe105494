/** The tables of a domain that rules look things up in. */
@NullMarked
package dev.precedent.rules.reference;

import org.jspecify.annotations.NullMarked;
