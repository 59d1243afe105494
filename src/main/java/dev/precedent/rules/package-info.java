/**
 * Compiles and fires a domain's DRL, and records what each firing did. Only this package uses
 * Drools.
 */
@NullMarked
package dev.precedent.rules;

import org.jspecify.annotations.NullMarked;
