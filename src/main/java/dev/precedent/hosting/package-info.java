/** What operators need beside the cycle: edits made on a server, subjects, and erasure. */
@NullMarked
package dev.precedent.hosting;

import org.jspecify.annotations.NullMarked;
