package dev.precedent.learning;

import dev.precedent.model.Values;

/**
 * A reviewer's word that one case suits a problem better than another.
 *
 * @param decision the id of the decision that it was given on, which is also that of its case
 * @param problem the problem
 * @param better the problem of the case that suits it better
 * @param worse that of the other
 */
record Preference(String decision, Values problem, Values better, Values worse) {}
