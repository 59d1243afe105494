package dev.precedent;

import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What it takes to show a decision in full.
 *
 * @param cases by id, the states of the cases that it cites, and the runner-up's
 * @param runnerUp the best precedent for the second answer. If all precedents agree, it is today's
 *     nearest case with another answer, and has no share
 * @param order the ids of the precedents as a reviewer ordered them; empty if none did
 */
public record Evidence(Map<String, Case> cases, Optional<Precedent> runnerUp, List<String> order) {}
