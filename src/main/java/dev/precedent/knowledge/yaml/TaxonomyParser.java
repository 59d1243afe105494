package dev.precedent.knowledge.yaml;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.Taxonomy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads a {@code taxonomy}, whose tree lists each inner node with its children. */
public final class TaxonomyParser {
  private static final int DEPTH = 100;

  private TaxonomyParser() {}

  /** The nodes of an attribute's taxonomy, if it has one. They are values without being listed. */
  public static List<String> nodes(Yaml attribute) {
    Optional<Yaml> measure = attribute.find("measure").filter(Yaml::isMapping);
    List<String> nodes = new ArrayList<>();
    measure
        .flatMap(
            outer ->
                outer
                    .find("best-match")
                    .or(() -> outer.find("partners").flatMap(partners -> partners.find("measure"))))
        .filter(Yaml::isMapping)
        .or(() -> measure)
        .flatMap(inner -> inner.find("taxonomy"))
        .ifPresent(
            taxonomy ->
                taxonomy
                    .require("tree")
                    .entries()
                    .forEach(
                        (parent, children) -> {
                          nodes.add(parent);
                          children.items().forEach(child -> nodes.add(child.text()));
                        }));
    return nodes;
  }

  static Measure taxonomy(Yaml entry, Type type) {
    entry.allow("tree", "method", "scores");
    String word =
        entry
            .find("method")
            .map(method -> method.word("ancestor", "branch", "wu-palmer", "path"))
            .orElse("ancestor");
    UnaryOperator<String> node = text -> type.point(new Value.Symbol(text)).toString();
    Map<String, String> parents = new HashMap<>();
    entry
        .require("tree")
        .entries()
        .forEach(
            (parent, children) -> {
              for (Yaml child : children.items()) {
                String name = node.apply(child.text());
                String other = parents.put(name, node.apply(parent));
                if (other != null) {
                  throw child.fault(
                      Spelling.quote(name)
                          + " is already below "
                          + Spelling.quote(other)
                          + "; a value has one parent.");
                }
                climb(name, parents, child);
              }
            });
    parents.keySet().forEach(name -> climb(name, parents, entry));
    Map<String, Double> scores = new HashMap<>();
    entry
        .find("scores")
        .ifPresent(
            given ->
                given
                    .entries()
                    .forEach(
                        (name, score) -> {
                          String inner = score.at("scores has", () -> node.apply(name));
                          if (!Set.of("ancestor", "branch").contains(word)
                              || !parents.containsValue(inner)) {
                            throw score.fault(
                                "scores are for inner nodes, under the method ancestor or branch.");
                          }
                          scores.put(inner, score.fraction());
                        }));
    return new Taxonomy(
        Taxonomy.Method.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_')), parents, scores);
  }

  private static void climb(String name, Map<String, String> parents, Yaml place) {
    List<String> line = new ArrayList<>(List.of(name));
    for (String above = parents.get(name); above != null; above = parents.get(above)) {
      line.add(above);
      if (above.equals(name)) {
        throw place.fault("the taxonomy has a cycle: " + String.join(" is below ", line) + ".");
      } else if (line.size() > DEPTH) {
        throw place.fault("the taxonomy is more than " + DEPTH + " deep.");
      }
    }
  }
}
