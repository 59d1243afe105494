/** Brings a file of cases into a store, or makes a new domain from one. */
@NullMarked
package dev.precedent.importing;

import org.jspecify.annotations.NullMarked;
