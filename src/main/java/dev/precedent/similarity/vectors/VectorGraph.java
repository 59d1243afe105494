package dev.precedent.similarity.vectors;

import dev.precedent.similarity.measures.Direction;
import dev.precedent.similarity.measures.VectorMeasure;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.search.KnnCollector;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.hnsw.HnswGraphBuilder;
import org.apache.lucene.util.hnsw.HnswGraphSearcher;
import org.apache.lucene.util.hnsw.NeighborArray;
import org.apache.lucene.util.hnsw.OnHeapHnswGraph;
import org.apache.lucene.util.hnsw.RandomVectorScorer;
import org.apache.lucene.util.hnsw.RandomVectorScorerSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lucene's graph of near vectors (HNSW: Malkov and Yashunin 2018), whose nodes are numbered as they
 * are added. Threads may search it together, but not while one adds to it.
 */
public final class VectorGraph {
  private static final long SEED = 1;

  private final VectorMeasure measure;
  private final List<Direction> nodes = new ArrayList<>();
  private final HnswGraphBuilder builder;
  private final OnHeapHnswGraph graph;

  public VectorGraph(VectorMeasure measure) {
    this.measure = measure;
    RandomVectorScorerSupplier scorers =
        new RandomVectorScorerSupplier() {
          @Override
          public RandomVectorScorer scorer(int node) {
            return against(nodes.get(node));
          }

          @Override
          public RandomVectorScorerSupplier copy() {
            return this;
          }
        };
    builder =
        Uncheck.get(
            () ->
                HnswGraphBuilder.create(
                    scorers,
                    HnswGraphBuilder.DEFAULT_MAX_CONN,
                    HnswGraphBuilder.DEFAULT_BEAM_WIDTH,
                    SEED));
    graph = builder.getGraph();
  }

  public int size() {
    return nodes.size();
  }

  public Direction vector(int node) {
    return nodes.get(node);
  }

  /** Gives its node. */
  public int add(Direction vector) {
    nodes.add(vector);
    Uncheck.run(() -> builder.addGraphNode(nodes.size() - 1));
    return nodes.size() - 1;
  }

  /**
   * About the nearest of the nodes that pass a test, best first; none if it would have to visit too
   * many.
   */
  public int[] nearest(Direction query, int count, IntPredicate wanted, int mostVisits) {
    Bits passing =
        new Bits() {
          @Override
          public boolean get(int node) {
            return wanted.test(node);
          }

          @Override
          public int length() {
            return nodes.size();
          }
        };
    KnnCollector found =
        Uncheck.get(
            () -> HnswGraphSearcher.search(against(query), count, graph, passing, mostVisits));
    return found.earlyTerminated()
        ? new int[0]
        : Stream.of(found.topDocs().scoreDocs).mapToInt(each -> each.doc).toArray();
  }

  /** Writes the links, and of each vector only its fingerprint. */
  public void write(BytesOut out) {
    out.array(IntBuffer.wrap(nodes.stream().mapToInt(Direction::fingerprint).toArray()));
    out.number(graph.numLevels());
    for (int level = 0; level < graph.numLevels(); level++) {
      IntStream.Builder links = IntStream.builder();
      for (var all = graph.getNodesOnLevel(level); all.hasNext(); ) {
        int node = all.nextInt();
        NeighborArray near = graph.getNeighbors(level, node);
        links.add(node).add(near.size());
        Arrays.stream(near.nodes(), 0, near.size()).forEach(links);
      }
      out.array(IntBuffer.wrap(links.build().toArray()));
    }
  }

  /**
   * Fills an empty graph with the written nodes whose vectors are still there.
   *
   * @param take gives a vector with some fingerprint that it has not given yet, or null
   */
  public void read(BytesIn in, IntFunction<@Nullable Direction> take) {
    int[] renumbered = in.ints();
    for (int node = 0; node < renumbered.length; node++) {
      Direction vector = take.apply(renumbered[node]);
      renumbered[node] = vector != null && nodes.add(vector) ? nodes.size() - 1 : -1;
    }
    int[][] levels = new int[in.count()][];
    Arrays.setAll(levels, level -> in.ints());
    // Lucene wants a node on its highest level first.
    for (int level = levels.length - 1; level >= 0; level--) {
      int[] links = levels[level];
      for (int at = 0; at < links.length; at += 2 + links[at + 1]) {
        int node = renumbered[links[at]];
        if (node >= 0) {
          graph.addNode(level, node);
          graph.trySetNewEntryNode(node, level);
          NeighborArray near = graph.getNeighbors(level, node);
          Arrays.stream(links, at + 2, at + 2 + links[at + 1])
              .map(other -> renumbered[other])
              .filter(other -> other >= 0)
              .forEach(other -> near.addOutOfOrder(other, Float.NaN));
        }
      }
    }
  }

  private RandomVectorScorer against(Direction query) {

    ToDoubleFunction<Direction> scores = measure.estimates(query);
    return new RandomVectorScorer() {
      @Override
      public float score(int node) {
        // Near 0 a float has more digits than near 1.
        return (float) (scores.applyAsDouble(nodes.get(node)) - 1);
      }

      @Override
      public int maxOrd() {
        return nodes.size();
      }
    };
  }
}
