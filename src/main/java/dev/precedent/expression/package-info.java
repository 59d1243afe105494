/** The formula language. A formula is data: it is parsed here and can never run code. */
@NullMarked
package dev.precedent.expression;

import org.jspecify.annotations.NullMarked;
