/**
 * One class for each type of attribute, with how it is declared, read, written, compared and shown.
 */
@NullMarked
package dev.precedent.knowledge.kinds;

import org.jspecify.annotations.NullMarked;
