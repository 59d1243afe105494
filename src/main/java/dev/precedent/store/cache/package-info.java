/** What is kept beside a store, and can be made again from it. */
@NullMarked
package dev.precedent.store.cache;

import org.jspecify.annotations.NullMarked;
