package dev.precedent.knowledge.learned;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.knowledge.Digest;
import dev.precedent.model.Json;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a learning or a calibration knew of {@code domain.yaml}, so that a later change can be told
 * by its kind.
 *
 * @param grounds a hash of the settings without which nothing learned holds
 * @param retrieval a hash of those under {@code retrieval}
 * @param attributes by name
 */
public record DomainSummary(String grounds, String retrieval, Map<String, Entry> attributes) {
  /** A longer list is not kept, and all its values count as known. */
  private static final int MOST_VALUES = 200;

  private static final int HASH_LENGTH = 8;

  private static final Set<String> MEANING = Set.of("type", "formula", "unit", "length", "values");

  public DomainSummary {
    requireNonNull(grounds);
    requireNonNull(retrieval);
    attributes.values().forEach(Objects::requireNonNull);
    attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
  }

  /**
   * One attribute.
   *
   * @param meaning a hash of what its values are
   * @param tuning a hash of how they are compared or judged
   * @param values those of a category
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Entry(String meaning, String tuning, @Nullable List<String> values) {
    public Entry {
      requireNonNull(meaning);
      requireNonNull(tuning);
    }
  }

  /** From the keys that learning builds on: those of each attribute, and all others. */
  public static DomainSummary of(
      Vocabulary vocabulary,
      Map<String, Map<String, Object>> keys,
      Map<String, Object> retrieval,
      Map<String, Object> grounds) {
    Map<String, Entry> attributes = new TreeMap<>();
    keys.forEach(
        (name, own) ->
            vocabulary
                .find(name)
                .ifPresent(attribute -> attributes.put(attribute.name(), entry(attribute, own))));
    Map<String, Object> all = new TreeMap<>(grounds);
    all.put("solution", vocabulary.solution().stream().map(Attribute::name).sorted().toList());
    return new DomainSummary(hash(all), hash(retrieval), attributes);
  }

  private static Entry entry(Attribute attribute, Map<String, Object> keys) {
    Map<String, Object> tuning = new TreeMap<>(keys);
    if (!(attribute.type() instanceof Type.Ordinal)) {
      tuning.keySet().removeAll(Set.of("values", "open"));
    }
    Map<String, Object> meaning = new TreeMap<>(tuning);
    meaning.keySet().retainAll(MEANING);
    tuning.keySet().removeAll(MEANING);
    return new Entry(
        hash(meaning),
        hash(tuning),
        attribute.type() instanceof Type.Category category
                && !category.open()
                && category.symbols().names().size() <= MOST_VALUES
            ? category.symbols().names()
            : null);
  }

  /** This outline with one more thing that learning builds on. */
  public DomainSummary with(String ground) {
    return new DomainSummary(hash(List.of(grounds, ground)), retrieval, attributes);
  }

  /** What has changed since an earlier one; empty if nothing that was learned then can follow. */
  public Optional<Drift> since(DomainSummary earlier) {
    boolean follows =
        grounds.equals(earlier.grounds)
            && earlier.attributes.entrySet().stream()
                .allMatch(
                    each ->
                        attributes.containsKey(each.getKey())
                            && entry(each.getKey()).meaning.equals(each.getValue().meaning));
    List<String> added = new ArrayList<>();
    List<String> retuned =
        new ArrayList<>(retrieval.equals(earlier.retrieval) ? List.of() : List.of("retrieval"));
    Map<String, List<String>> values = new TreeMap<>();
    attributes.forEach(
        (name, now) -> {
          Entry then = earlier.attributes.get(name);
          if (then == null) {
            added.add(name);
            return;
          } else if (!then.tuning.equals(now.tuning)) {
            retuned.add(name);
          }
          List<String> known = then.values;
          if (known != null && now.values != null && !known.containsAll(now.values)) {
            values.put(name, now.values.stream().filter(each -> !known.contains(each)).toList());
          }
        });
    return follows ? Optional.of(new Drift(added, values, retuned)) : Optional.empty();
  }

  /** This outline without what an earlier one did not know, under its names before a renaming. */
  DomainSummary knownTo(DomainSummary earlier, Renaming renaming) {
    Map<String, Entry> known = new TreeMap<>();
    earlier.attributes.forEach(
        (name, then) -> {
          boolean renamed = name.equals(renaming.attribute());
          String today = renamed ? renaming.name() : name;
          Entry now = attributes.get(today);
          if (now != null) {
            List<String> values = then.values;
            known.put(
                today,
                new Entry(
                    now.meaning,
                    now.tuning,
                    values != null && renamed
                        ? values.stream().map(renaming::value).distinct().toList()
                        : values));
          }
        });
    return new DomainSummary(grounds, retrieval, known);
  }

  private Entry entry(String name) {
    return requireNonNull(attributes.get(name));
  }

  private static String hash(Object content) {
    return Digest.of(Map.of("", Json.write(content).getBytes(UTF_8))).substring(0, HASH_LENGTH);
  }
}
