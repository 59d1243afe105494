package dev.precedent.statistics.bayes;

import java.util.List;

/**
 * One node of a network.
 *
 * @param name its name
 * @param states what it can be
 * @param parents their places in the network
 * @param table a row of probabilities for each combination of the parents' states, in which the
 *     last parent changes fastest
 */
@SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
public record Variable(String name, List<String> states, int[] parents, double[] table) {
  int size() {
    return states.size();
  }
}
