/** What can be measured in a picture: its grey levels, its texture, and the shape in it. */
@NullMarked
package dev.precedent.imaging;

import org.jspecify.annotations.NullMarked;
