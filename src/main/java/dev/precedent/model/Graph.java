package dev.precedent.model;

import dev.precedent.model.codecs.GraphJson;
import dev.precedent.model.words.Spelling;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Labelled nodes and edges. The order in which they were listed does not matter. */
public final class Graph extends Content {
  private static final Comparator<String> BY_ID =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private final Map<String, String> nodes;
  private final List<Edge> edges;
  private final boolean directed;

  /** An edge between two nodes' ids; its label may be empty. */
  public record Edge(String from, String to, String label) {}

  /**
   * An edge that is listed twice, or both ways in a graph without direction, counts once.
   *
   * @param nodes each node's label by its id
   * @throws InputException if an edge ends at no node, or the graph is empty or past the limits
   */
  public Graph(Map<String, String> nodes, List<Edge> edges, boolean directed) {
    if (nodes.isEmpty() || nodes.size() > Limits.NODES || edges.size() > Limits.EDGES) {
      throw new InputException(
          "a graph has from 1 to %s, and %s at most."
              .formatted(
                  Spelling.count(Limits.NODES, "node"), Spelling.count(Limits.EDGES, "edge")));
    }
    for (Edge edge : edges) {
      for (String end : List.of(edge.from, edge.to)) {
        if (!nodes.containsKey(end)) {
          throw new InputException(
              "the edge from %s to %s dangles: there is no node %s.%s"
                  .formatted(
                      Spelling.quote(edge.from),
                      Spelling.quote(edge.to),
                      Spelling.quote(end),
                      Spelling.suggest(end, nodes.keySet())));
        }
      }
    }
    Map<String, String> sorted = new TreeMap<>(BY_ID);
    sorted.putAll(nodes);
    this.nodes = Collections.unmodifiableMap(sorted);
    this.directed = directed;
    this.edges =
        edges.stream()
            .map(
                edge ->
                    directed || BY_ID.compare(edge.from, edge.to) <= 0
                        ? edge
                        : new Edge(edge.to, edge.from, edge.label))
            .distinct()
            .sorted(
                Comparator.comparing(Edge::from, BY_ID)
                    .thenComparing(Edge::to, BY_ID)
                    .thenComparing(Edge::label))
            .toList();
  }

  /** Each node's label by its id. */
  public Map<String, String> getNodes() {
    return nodes;
  }

  public List<Edge> getEdges() {
    return edges;
  }

  public boolean isDirected() {
    return directed;
  }

  /** A node's id, with its label if that says more. */
  public String describe(String id) {
    String label = nodes.getOrDefault(id, "");
    return label.isEmpty() || label.equals(id) ? id : id + ":" + label;
  }

  @Override
  public String brief() {
    return Spelling.count(nodes.size(), "node") + ", " + Spelling.count(edges.size(), "edge");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Graph graph
        && directed == graph.directed
        && edges.equals(graph.edges)
        && nodes.equals(graph.nodes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(nodes, edges, directed);
  }

  /** Its JSON. */
  @Override
  public String toString() {
    return Json.write(GraphJson.plain(this));
  }
}
