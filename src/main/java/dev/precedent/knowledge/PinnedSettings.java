package dev.precedent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.learned.DomainSummary;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Json;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Similarity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the author set in {@code domain.yaml}, and learning therefore leaves alone.
 *
 * @param weights the attributes that have a weight of their own, or are in a group
 * @param measures the attributes that have a measure of their own
 * @param settings the keys that are given under {@code retrieval} and {@code revise}
 * @param fingerprint changes with anything that learning builds on, but not with comments or layout
 * @param outline the same in parts
 */
public record PinnedSettings(
    Set<String> weights,
    Set<String> measures,
    Set<String> settings,
    String fingerprint,
    DomainSummary outline) {
  /** Keys that say how to read, check, show or ask for a value, and not what it means. */
  private static final Set<String> INCIDENTAL =
      Set.of("column", "label", "section", "cost", "required", "valid", "inferred");

  public static PinnedSettings parse(
      Yaml root, Vocabulary vocabulary, Similarity similarity, Upkeep upkeep) {
    Map<String, Yaml> problem = root.require("problem").entries();
    Function<String, Stream<String>> having =
        key ->
            problem.keySet().stream()
                .filter(name -> requireNonNull(problem.get(name)).find(key).isPresent());
    Map<String, Object> basis = new TreeMap<>();
    Map<String, Map<String, Object>> byAttribute = new TreeMap<>();
    for (String part : List.of("problem", "solution")) {
      root.require(part)
          .entries()
          .forEach(
              (name, entry) -> {
                Map<String, Object> keys = plain(entry);
                keys.keySet().removeAll(INCIDENTAL);
                keys.forEach((key, value) -> basis.put(part + " " + name + " " + key, value));
                byAttribute.put(name, keys);
              });
    }
    Map<String, Object> retrieval =
        root.find("retrieval").map(PinnedSettings::plain).orElse(Map.of());
    Map<String, Object> grounds = new TreeMap<>();
    root.find("subject").ifPresent(name -> grounds.put("subject", name.plain()));
    root.find("bayes").ifPresent(all -> grounds.put("bayes", all.plain()));
    // What suits the cases behind the prototypes would not suit so few of them.
    List<String> implied = upkeep.keepsPrototypes() ? List.of("k", "vote") : List.of();
    implied.forEach(key -> grounds.put("prototypes " + key, true));
    basis.putAll(retrieval);
    basis.putAll(grounds);
    return new PinnedSettings(
        Stream.concat(
                having.apply("weight"),
                similarity.groups().stream().flatMap(group -> group.members().stream()))
            .collect(Collectors.toUnmodifiableSet()),
        having.apply("measure").collect(Collectors.toUnmodifiableSet()),
        Stream.concat(
                implied.stream(),
                Stream.of("retrieval", "revise")
                    .flatMap(section -> root.find(section).stream())
                    .flatMap(section -> section.entries().keySet().stream()))
            .collect(Collectors.toUnmodifiableSet()),
        Digest.of(Map.of("", Json.write(basis).getBytes(UTF_8))),
        DomainSummary.of(vocabulary, byAttribute, retrieval, grounds));
  }

  private static Map<String, Object> plain(Yaml section) {
    Map<String, Object> keys = new TreeMap<>();
    section.entries().forEach((key, value) -> keys.put(key, value.plain()));
    return keys;
  }
}
