/** Decision models and FEEL conditions, on KIE's DMN engine. */
@NullMarked
package dev.precedent.rules.dmn;

import org.jspecify.annotations.NullMarked;
