package dev.precedent.similarity.graphs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.model.Graph;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;

/** A graph as arrays of hashes, in which letter case does not tell labels apart. */
public final class GraphHashes {
  final List<String> ids;
  final long[] labels;

  /** For each node, the other end of each of its edges. */
  final int[][] ends;

  /** For each of those edges, its label and the way that it points. */
  final long[][] links;

  /** The same, sorted. */
  final long[][] sortedLinks;

  final int edges;

  private GraphHashes(Graph graph) {
    ids = List.copyOf(graph.getNodes().keySet());
    labels = graph.getNodes().values().stream().mapToLong(GraphHashes::hash).toArray();
    edges = graph.getEdges().size();
    Map<String, Integer> places =
        IntStream.range(0, ids.size()).boxed().collect(Collectors.toMap(ids::get, i -> i));
    List<List<Map.Entry<Integer, Long>>> incident =
        Stream.<List<Map.Entry<Integer, Long>>>generate(ArrayList::new).limit(ids.size()).toList();
    for (Graph.Edge edge : graph.getEdges()) {
      int from = requireNonNull(places.get(edge.from()));
      int to = requireNonNull(places.get(edge.to()));
      incident.get(from).add(Map.entry(to, hash(edge.label())));
      incident.get(to).add(Map.entry(from, hash(edge.label()) + (graph.isDirected() ? 1 : 0)));
    }
    ends =
        incident.stream()
            .map(all -> all.stream().mapToInt(Map.Entry::getKey).toArray())
            .toArray(int[][]::new);
    links =
        incident.stream()
            .map(all -> all.stream().mapToLong(Map.Entry::getValue).toArray())
            .toArray(long[][]::new);
    sortedLinks =
        Stream.of(links).map(all -> LongStream.of(all).sorted().toArray()).toArray(long[][]::new);
  }

  static GraphHashes of(Graph graph) {
    return graph.derived(GraphHashes.class, GraphHashes.class, () -> new GraphHashes(graph));
  }

  /**
   * The colours of a graph's nodes in so many rounds of Weisfeiler and Lehman (Shervashidze and
   * others 2011), sorted.
   */
  public static long[] palette(Graph graph, int rounds) {
    return graph.derived(
        rounds,
        long[].class,
        () ->
            Stream.of(of(graph).colours(rounds)).flatMapToLong(LongStream::of).sorted().toArray());
  }

  /** By round and node: its label, and then each time its colour with those of its neighbours. */
  long[][] colours(int rounds) {
    long[][] colours = new long[rounds + 1][labels.length];
    colours[0] = labels;
    for (int round = 1; round <= rounds; round++) {
      for (int node = 0; node < labels.length; node++) {
        long sum = MurmurHash3.hash32(round) + mix(colours[round - 1][node]);
        for (int edge = 0; edge < ends[node].length; edge++) {
          sum += mix(mix(links[node][edge]) + colours[round - 1][ends[node][edge]]);
        }
        colours[round][node] = mix(sum);
      }
    }
    return colours;
  }

  /** The size of the intersection of two sorted multisets. */
  public static int shared(long[] first, long[] second) {
    int shared = 0;
    for (int i = 0, j = 0; i < first.length && j < second.length; ) {
      int order = Long.compare(first[i], second[j]);
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return shared;
  }

  private static long mix(long bits) {
    return new SplittableRandom(bits).nextLong();
  }

  private static long hash(String label) {
    return MurmurHash3.hash128x64(Spelling.fold(label).getBytes(UTF_8))[0];
  }
}
