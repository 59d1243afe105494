/** How well a domain does on real outcomes, and the alarms when it breaks its promise. */
@NullMarked
package dev.precedent.monitoring;

import org.jspecify.annotations.NullMarked;
