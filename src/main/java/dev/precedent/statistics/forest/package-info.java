/** Random forests, used only to tell how near two problems are. They never give an answer. */
@NullMarked
package dev.precedent.statistics.forest;

import org.jspecify.annotations.NullMarked;
