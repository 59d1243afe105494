/** Cases, decisions and knowledge versions in SQL. Only this package speaks SQL. */
@NullMarked
package dev.precedent.store;

import org.jspecify.annotations.NullMarked;
