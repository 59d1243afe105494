/** Runs a domain's scenarios from JUnit 5, which the using project brings. */
@NullMarked
package dev.precedent.junit;

import org.jspecify.annotations.NullMarked;
