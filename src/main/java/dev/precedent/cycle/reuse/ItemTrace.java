package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Firing;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.rules.Facts;
import dev.precedent.similarity.text.Wording;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Where each item of an answer came from, once the rules have had their say.
 *
 * @param items by attribute, those of the answer
 * @param nearMisses by attribute, those that it nearly had
 */
public record ItemTrace(
    Map<String, List<ItemEvidence>> items, Map<String, List<ItemEvidence>> nearMisses) {
  public static final ItemTrace NONE = new ItemTrace(Map.of(), Map.of());

  public static ItemTrace of(Vote vote, Substitution substitution, Facts facts, Domain domain) {
    Values solution = facts.solution().orElse(Values.NONE);
    Map<String, List<ItemEvidence>> items = new LinkedHashMap<>();
    Map<String, List<ItemEvidence>> misses = new LinkedHashMap<>();
    for (Composite composite : domain.composites()) {
      Value settled = solution.get(composite.name());
      Composition voted = vote.parts().get(composite.name());
      Marks marks = new Marks(composite, vote, substitution, facts.firings());
      if (settled.isKnown()) {
        items.put(
            composite.name(),
            (voted == null ? unbacked(settled) : voted.evidence(settled))
                .stream().map(each -> marks.on(each, true)).toList());
      }
      List<ItemEvidence> missed = voted == null ? List.of() : voted.nearMisses(settled);
      if (!missed.isEmpty()) {
        misses.put(composite.name(), missed.stream().map(each -> marks.on(each, false)).toList());
      }
    }
    return new ItemTrace(Collections.unmodifiableMap(items), Collections.unmodifiableMap(misses));
  }

  /** The items that were close calls, taken or not. */
  public List<String> doubtful() {
    return Stream.of(items, nearMisses)
        .flatMap(each -> each.values().stream())
        .flatMap(List::stream)
        .filter(ItemEvidence::doubtful)
        .map(ItemEvidence::value)
        .toList();
  }

  private static List<ItemEvidence> unbacked(Value value) {
    return keysOf(value, text -> text).stream()
        .map(text -> new ItemEvidence(text, 0, List.of(), null, false, false, "", Map.of()))
        .toList();
  }

  private static List<String> keysOf(Value value, UnaryOperator<String> key) {
    return (value instanceof Value.Items all
            ? all.items().stream()
            : value.isKnown() ? Stream.of(value.toString()) : Stream.<String>empty())
        .map(key)
        .toList();
  }

  /** What rules and substitution did to the items of one attribute. */
  private static final class Marks {
    private final Composite composite;
    private final Vote vote;
    private final Substitution substitution;

    /** By an item's key, the last rule that put it in, and the last that took it out. */
    private final Map<String, Firing> added = new HashMap<>(0);

    private final Map<String, Firing> removed = new HashMap<>(0);

    Marks(Composite composite, Vote vote, Substitution substitution, List<Firing> firings) {
      this.composite = composite;
      this.vote = vote;
      this.substitution = substitution;
      for (Firing firing : firings) {
        for (Firing.Change change :
            firing.group().equals(Firing.SUBSTITUTION)
                ? List.<Firing.Change>of()
                : firing.changes()) {
          if (change.attribute().equals(composite.name())) {
            Set<String> from = Set.copyOf(keysOf(change.from(), this::key));
            Set<String> to = Set.copyOf(keysOf(change.to(), this::key));
            to.stream()
                .filter(each -> !from.contains(each))
                .forEach(each -> added.put(each, firing));
            from.stream()
                .filter(each -> !to.contains(each))
                .forEach(each -> removed.put(each, firing));
          }
        }
      }
    }

    /**
     * What a rule has settled in the answer is not in doubt. A substitute that nothing bears out
     * is.
     */
    ItemEvidence on(ItemEvidence item, boolean taken) {
      Firing rule = (taken ? added : removed).get(key(item.value()));
      int sources = substitution.sourcesOf(item.value());
      if (rule == null && sources == 0) {
        return item;
      }
      boolean substituted =
          sources > 0
              && vote.precedents().stream()
                  .filter(each -> item.precedents().contains(each.id()))
                  .noneMatch(
                      each ->
                          keysOf(each.basis().get(composite.name()), this::key)
                              .contains(key(item.value())));
      boolean settled = rule != null && !rule.group().equals("adapt");
      return new ItemEvidence(
          item.value(),
          item.support(),
          item.precedents(),
          item.chance(),
          !settled && (item.doubtful() || (taken && substituted && sources == 1)),
          substituted,
          rule == null ? "" : rule.name(),
          item.fields());
    }

    private String key(String text) {
      return composite.key(Wording.of(text));
    }
  }
}
