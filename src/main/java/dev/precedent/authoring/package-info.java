/**
 * What a rule author works with: scenarios, the impact of an edit, and differences between
 * versions.
 */
@NullMarked
package dev.precedent.authoring;

import org.jspecify.annotations.NullMarked;
