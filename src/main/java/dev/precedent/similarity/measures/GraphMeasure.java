package dev.precedent.similarity.measures;

import dev.precedent.model.Graph;
import dev.precedent.model.Pairing;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.graphs.GraphHashes;
import dev.precedent.similarity.graphs.NodeMatching;
import java.util.ArrayList;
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
  record WeisfeilerLehman(int rounds) implements GraphMeasure, ItemCount {
    @Override
    public double score(Value query, Value stored) {
      long[] own = GraphHashes.palette((Graph) query, rounds);
      long[] theirs = GraphHashes.palette((Graph) stored, rounds);
      return of(GraphHashes.shared(own, theirs), own.length, theirs.length);
    }

    @Override
    public double of(double shared, int inQuery, int inCase) {
      return new Overlap.Jaccard().of(shared, inQuery, inCase);
    }

    /** A colour's second node is another item than its first. */
    @Override
    public List<?> items(Value point) {
      long[] colours = GraphHashes.palette((Graph) point, rounds);
      List<Use> uses = new ArrayList<>(colours.length);
      int first = 0;
      for (int i = 0; i < colours.length; i++) {
        first = colours[i] == colours[first] ? first : i;
        uses.add(new Use(colours[i], i - first));
      }
      return uses;
    }

    private record Use(long colour, int earlier) {}
  }

  /** How few edits make one of the other, by an assignment of their nodes. */
  record Edits() implements GraphMeasure {
    @Override
    public double score(Value query, Value stored) {
      return new NodeMatching((Graph) query, (Graph) stored).similarity();
    }
  }
}
