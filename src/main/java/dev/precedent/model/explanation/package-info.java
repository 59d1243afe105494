/** What rule authors are told: the facts that there are, and why a rule did or did not fire. */
@NullMarked
package dev.precedent.model.explanation;

import org.jspecify.annotations.NullMarked;
