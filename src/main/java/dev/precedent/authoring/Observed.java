package dev.precedent.authoring;

import dev.precedent.maintenance.Proposal;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * What came of a scenario.
 *
 * @param decision the answer as it was first given; none for maintenance
 * @param outcome what came of confirming it
 * @param proposals what maintenance proposed
 * @param fired the names of the rules that fired, in order
 */
public record Observed(
    Optional<Decision> decision,
    Optional<Outcome> outcome,
    List<Proposal> proposals,
    List<String> fired) {}
