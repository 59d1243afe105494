package dev.precedent.inference;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A taxonomy of myCBR, whose root is not a value. */
final class MyCbrTaxonomy {
  private static final Set<String> GENEROUS = Set.of("INNER_NODES_ANY", "INNER_NODES_OPTIMISTIC");

  private final Element function;
  private final Map<String, String> parents = new TreeMap<>();
  private final Map<String, Double> scores = new TreeMap<>();
  private final Map<String, List<String>> children;

  MyCbrTaxonomy(Element function) {
    this.function = function;
    for (Element node : function.all("node")) {
      scores.put(node.get("name"), node.number("sim"));
      if (!node.get("parent").equals(function.get("top"))) {
        parents.put(node.get("name"), node.get("parent"));
      }
    }
    children =
        parents.keySet().stream()
            .collect(
                Collectors.groupingBy(
                    node -> parents.getOrDefault(node, ""), TreeMap::new, Collectors.toList()));
    parents.keySet().forEach(this::line);
  }

  /** As a taxonomy of ours, if one gives the same scores; else it takes a table. */
  Optional<String> measure() {
    if (children.isEmpty()
        || function.number("sim") != 0
        || !GENEROUS.contains(function.get("qconfig"))
        || !GENEROUS.contains(function.get("cconfig"))) {
      return Optional.empty();
    }
    Function<Function<String, String>, String> byParent =
        value ->
            children.keySet().stream()
                .map(node -> DomainText.scalar(node) + ": " + value.apply(node))
                .collect(joining(",\n          ", "{\n          ", "}"));
    return Optional.of(
        "{taxonomy: {method: branch,\n        tree: %s,\n        scores: %s}}"
            .formatted(
                byParent.apply(node -> DomainText.list(children.getOrDefault(node, List.of()))),
                byParent.apply(node -> Numbers.exact(scores.getOrDefault(node, 0.0)))));
  }

  /** NaN where myCBR defines none. */
  double score(String query, String stored) {
    List<String> above = line(stored);
    Optional<String> common = line(query).stream().filter(above::contains).findFirst();
    boolean bothInner = children.containsKey(query) && children.containsKey(stored);
    if (query.equals(stored)) {
      return 1;
    } else if (bothInner && !function.get("qconfig").equals(function.get("cconfig"))) {
      return Double.NaN;
    } else if (common.isEmpty()) {
      return function.number("sim");
    }
    String top = common.get();
    double score = scores.getOrDefault(top, 0.0);
    if (!top.equals(query) && !top.equals(stored)) {
      return score;
    }
    return switch (function.get(top.equals(query) ? "qconfig" : "cconfig")) {
      case "INNER_NODES_ANY", "INNER_NODES_OPTIMISTIC" -> 1;
      case "INNER_NODES_PESSIMISTIC" -> score;
      // Between two inner nodes myCBR divides whole numbers, and gets 0.
      case "INNER_NODES_AVERAGE" -> bothInner ? 0 : (1 + (leaves(top) - 1) * score) / leaves(top);
      default -> Double.NaN;
    };
  }

  private int leaves(String node) {
    return Math.max(
        1, children.getOrDefault(node, List.of()).stream().mapToInt(this::leaves).sum());
  }

  /** A node and those above it, the nearest first. */
  private List<String> line(String node) {
    List<String> line =
        Stream.iterate(node, Objects::nonNull, parents::get).limit(parents.size() + 2L).toList();
    if (line.size() > parents.size() + 1) {
      throw new InputException(
          "the taxonomy "
              + Spelling.quote(function.get("name"))
              + " has a cycle at "
              + Spelling.quote(node)
              + ".");
    }
    return line;
  }
}
