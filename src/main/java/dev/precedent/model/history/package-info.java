/** What the store tells of the past: states of cases, events, and versions of the knowledge. */
@NullMarked
package dev.precedent.model.history;

import org.jspecify.annotations.NullMarked;
