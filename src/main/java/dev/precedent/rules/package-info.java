/** What rules see and ask for during one run of the process. */
@NullMarked
package dev.precedent.rules;

import org.jspecify.annotations.NullMarked;
