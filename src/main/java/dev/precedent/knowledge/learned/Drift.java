package dev.precedent.knowledge.learned;

import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/**
 * How {@code domain.yaml} has changed since something was learned or calibrated that still serves.
 *
 * @param attributes those that are new
 * @param values by attribute, those that are new
 * @param retuned the attributes that are compared or judged in another way, and {@code retrieval}
 *     if its settings are others
 */
public record Drift(
    List<String> attributes, Map<String, List<String>> values, List<String> retuned) {
  public static final Drift NONE = new Drift(List.of(), Map.of(), List.of());

  /** Tells the drift since a file was written; empty if the file cannot follow. */
  public interface Gauge {
    /** A file of format 1 has no outline, but only a fingerprint of {@code domain.yaml}. */
    Optional<Drift> since(@Nullable DomainSummary outline, String fingerprint);
  }

  /** The first of some values that was not known then, in a few words. */
  public Optional<String> unseenIn(Values some) {
    return Stream.concat(
            attributes.stream().filter(name -> some.get(name).isKnown()),
            values.entrySet().stream()
                .filter(
                    each -> some.text(each.getKey()).filter(each.getValue()::contains).isPresent())
                .map(
                    each ->
                        each.getKey() + " = " + Spelling.quote(some.get(each.getKey()).toString())))
        .findFirst();
  }

  /** This without the new attributes that bear on no answer. */
  public Drift bearingOn(Similarity similarity) {
    Map<String, List<String>> bearing = new TreeMap<>(values);
    bearing
        .keySet()
        .removeIf(
            name ->
                similarity.declared().stream().anyMatch(each -> each.name().equals(name))
                    && similarity.importance(name) == 0);
    return new Drift(
        attributes.stream().filter(name -> similarity.importance(name) > 0).toList(),
        bearing,
        retuned);
  }

  /** What still serves, and what does not; empty if nothing has changed. */
  public String describe(String what) {
    List<String> added = new ArrayList<>(attributes);
    values.forEach(
        (name, some) -> some.forEach(each -> added.add(name + " = " + Spelling.quote(each))));
    if (!retuned.isEmpty()) {
      return "No answer skips review, since the settings of %s have changed after confidence was calibrated. Your settings count, and any other part of %s still serves. Run learn."
          .formatted(Spelling.list(retuned), what);
    }
    return added.isEmpty()
        ? ""
        : "%s still serves, but does not know %s. An answer with that is reviewed until you run learn."
            .formatted(WordUtils.capitalize(what, '\0'), Spelling.list(added));
  }
}
