/**
 * What a rule author works with: checks, scenarios, the impact of an edit, and changes of the
 * vocabulary.
 */
@NullMarked
package dev.precedent.authoring;

import org.jspecify.annotations.NullMarked;
