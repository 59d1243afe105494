package dev.precedent.model.codecs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.precedent.model.Graph;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** A graph's JSON: our own short form, and the node-link form that graph libraries write. */
public final class GraphJson {
  private static final String FORM =
      " A graph is {\"nodes\": {\"a\": \"pump\", \"b\": \"valve\"}, \"edges\": [[\"a\", \"b\","
          + " \"pipe\"]]}.";
  private static final Set<String> KEYS =
      Set.of("nodes", "edges", "links", "directed", "multigraph", "graph");

  private GraphJson() {}

  public static Map<String, Object> plain(Graph graph) {
    Map<String, Object> plain = new LinkedHashMap<>();
    plain.put("nodes", graph.getNodes());
    plain.put(
        "edges",
        graph.getEdges().stream()
            .map(
                edge ->
                    edge.label().isEmpty()
                        ? List.of(edge.from(), edge.to())
                        : List.of(edge.from(), edge.to(), edge.label()))
            .toList());
    if (graph.isDirected()) {
      plain.put("directed", true);
    }
    return plain;
  }

  public static Graph parse(String text) {
    if (!text.startsWith("{")) {
      throw new InputException(Spelling.quote(text) + " is no graph." + FORM);
    }
    return read(Json.read(text, JsonNode.class));
  }

  static Graph read(JsonNode graph) {
    for (Map.Entry<String, JsonNode> member : graph.properties()) {
      if (!KEYS.contains(member.getKey())) {
        throw new InputException(
            "a graph has no key " + Spelling.quote(member.getKey()) + "." + FORM);
      }
    }
    JsonNode edges = graph.path(graph.has("links") ? "links" : "edges");
    if (!graph.path("nodes").isContainerNode()
        || (graph.has("links") && graph.has("edges"))
        || !(edges.isArray() || edges.isMissingNode())) {
      throw new InputException("a graph needs its nodes, and one list of edges." + FORM);
    } else if (graph.has("directed") && !graph.path("directed").isBoolean()) {
      throw new InputException("a graph's \"directed\" is true or false.");
    }
    return new Graph(
        nodes(graph.path("nodes")),
        edges.valueStream().map(edge -> edge(edge, graph.path("nodes"))).toList(),
        graph.path("directed").booleanValue());
  }

  /** In a plain list, a node is labelled by its text, and known by its place. */
  private static Map<String, String> nodes(JsonNode nodes) {
    Map<String, String> labels = new HashMap<>();
    BiConsumer<String, JsonNode> add =
        (id, node) -> {
          if (labels.put(id, node.isObject() ? label(node, "id") : node.isNull() ? "" : text(node))
              != null) {
            throw new InputException("the node " + Spelling.quote(id) + " is listed twice.");
          }
        };
    nodes.properties().forEach(node -> add.accept(Spelling.clean(node.getKey()), node.getValue()));
    for (int i = 0; nodes.isArray() && i < nodes.size(); i++) {
      JsonNode node = nodes.get(i);
      add.accept(
          node.has("id")
              ? text(node.get("id"))
              : node.isNumber() ? text(node) : Integer.toString(i),
          node.isNumber() ? TextNode.valueOf("") : node);
    }
    return labels;
  }

  private static Graph.Edge edge(JsonNode edge, JsonNode nodes) {
    if (edge.isArray() && (edge.size() == 2 || edge.size() == 3)) {
      return new Graph.Edge(
          end(edge.get(0), nodes),
          end(edge.get(1), nodes),
          edge.hasNonNull(2) ? text(edge.get(2)) : "");
    }
    String from = edge.has("source") ? "source" : "from";
    String to = edge.has("target") ? "target" : "to";
    if (!edge.has(from) || !edge.has(to)) {
      throw new InputException(
          "the edge " + Spelling.quote(edge.toString()) + " needs two ends." + FORM);
    }
    return new Graph.Edge(
        end(edge.get(from), nodes), end(edge.get(to), nodes), label(edge, from, to, "id", "key"));
  }

  /** A node of a plain list may also be called by its text, if no other has that. */
  private static String end(JsonNode end, JsonNode nodes) {
    int[] places =
        IntStream.range(0, nodes.isArray() && end.isTextual() ? nodes.size() : 0)
            .filter(i -> nodes.get(i).equals(end))
            .toArray();
    if (places.length > 1) {
      throw new InputException(
          "several nodes are called " + Spelling.quote(text(end)) + ". Give them ids." + FORM);
    }
    return places.length == 1 ? Integer.toString(places[0]) : text(end);
  }

  /** Anything else that a node or an edge says would be lost, and so is refused. */
  private static String label(JsonNode object, String... others) {
    List<String> keys =
        object
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> !List.of(others).contains(key))
            .toList();
    if (keys.size() > 1) {
      throw new InputException(
          "a node or an edge has one label, and this one has "
              + Spelling.list(keys)
              + ". Keep one.");
    }
    return keys.isEmpty() || object.get(keys.get(0)).isNull() ? "" : text(object.get(keys.get(0)));
  }

  private static String text(JsonNode node) {
    if (!node.isValueNode() || node.isNull()) {
      throw new InputException(Spelling.quote(node.toString()) + " is no id or label." + FORM);
    }
    String text = Spelling.clean(node.asText());
    Limits.requireLabel("a graph's id or label", text);
    return text;
  }
}
