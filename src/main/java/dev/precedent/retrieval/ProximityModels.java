package dev.precedent.retrieval;

import dev.precedent.statistics.forest.Forest;
import dev.precedent.statistics.neural.Embedding;
import java.util.Optional;

/** The learned models that have a say in which of the most similar cases are cited. */
public record ProximityModels(Optional<Forest> forest, Optional<Embedding> embedding) {
  /** Similarity alone decides. */
  public static final ProximityModels NONE =
      new ProximityModels(Optional.empty(), Optional.empty());

  public boolean isEmpty() {
    return forest.isEmpty() && embedding.isEmpty();
  }
}
