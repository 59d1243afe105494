/** Each reader recognises one way of filling a column. */
@NullMarked
package dev.precedent.inference.readers;

import org.jspecify.annotations.NullMarked;
