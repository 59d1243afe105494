package dev.precedent.similarity.measures;

import dev.precedent.model.Graph;
import dev.precedent.model.Pairing;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.graphs.GraphHashes;
import dev.precedent.similarity.graphs.NodeMatching;
import java.util.List;
import java.util.Optional;

/** For graphs. Neither the ids of nodes nor their order count. */
public interface GraphMeasure extends Measure {
  /** The rounds of refinement, unless a measure says otherwise. */
  int ROUNDS = 3;

  @Override
  default boolean isMetric() {
    return true;
  }

  @Override
  default Optional<List<Pairing>> pairings(Value query, Value stored) {
    return Optional.of(new NodeMatching((Graph) query, (Graph) stored).pairs());
  }

  /** How many of their neighbourhoods, up to so many edges deep, they share. */
  record WeisfeilerLehman(int rounds) implements GraphMeasure {
    @Override
    public double score(Value query, Value stored) {
      return GraphHashes.overlap((Graph) query, (Graph) stored, rounds);
    }
  }

  /** How few edits make one of the other, by an assignment of their nodes. */
  record Edits() implements GraphMeasure {
    @Override
    public double score(Value query, Value stored) {
      return new NodeMatching((Graph) query, (Graph) stored).similarity();
    }
  }
}
