package dev.precedent.authoring;

import dev.precedent.model.Fault;
import java.util.List;

/**
 * Every mistake in a domain's files.
 *
 * @param problems those that must be mended
 * @param warnings those that fail only some problems, or only waste work
 * @param rules how many rules its authors wrote
 * @param scenarios how many scenarios it has
 * @param off the names of the built-in rules that it does without
 */
public record CheckReport(
    List<Fault> problems, List<Fault> warnings, int rules, int scenarios, List<String> off) {}
