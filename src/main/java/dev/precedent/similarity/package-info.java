/** Local measures, their aggregation, and the explanation of a score. */
@NullMarked
package dev.precedent.similarity;

import org.jspecify.annotations.NullMarked;
