package dev.precedent.statistics.neural;

import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Perceptrons with the same inputs, as they are stored.
 *
 * @param members their outputs are averaged
 */
public record NeuralModel(List<EncodedFeature> inputs, List<Perceptron> members) {
  public NeuralModel {
    int width = inputs.stream().mapToInt(each -> each.means().size()).sum();
    if (members.isEmpty() || !members.stream().allMatch(each -> each.takes(width))) {
      throw new InputException("a neural network does not fit its inputs.");
    }
  }

  /** The inputs of some cases, given each feature's values. */
  static float[][] encode(List<EncodedFeature> inputs, double[][] read) {
    List<float[]> rows = new ArrayList<>();
    for (int f = 0; f < read.length; f++) {
      Collections.addAll(rows, inputs.get(f).encode(read[f]));
    }
    return rows.toArray(float[][]::new);
  }

  List<Feature> features(Vocabulary vocabulary) {
    return inputs.stream()
        .map(each -> Feature.of(vocabulary.require(each.attribute()), each.values()))
        .toList();
  }

  /** The same after a renaming; none if that removes an attribute which it reads. */
  public Optional<NeuralModel> renamed(Renaming renaming) {
    List<EncodedFeature> renamed = inputs.stream().map(each -> each.renamed(renaming)).toList();
    return renamed.stream().anyMatch(each -> each.attribute().isEmpty())
        ? Optional.empty()
        : Optional.of(new NeuralModel(renamed, members));
  }
}
