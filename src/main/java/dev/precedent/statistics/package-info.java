/** Statistical methods as plain algorithms, one in each package below this. */
@NullMarked
package dev.precedent.statistics;

import org.jspecify.annotations.NullMarked;
