package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.similarity.Comparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The most representative of the precedents' texts: the one that shares most words with all of
 * them. The others are grouped by what they say. No text is ever blended with another.
 */
final class TextVote implements Composition {
  /** So many texts, those with the greatest shares, can be the answer. */
  private static final int CONTENDERS = 50;

  private final Composite composite;
  private final double sure;
  private final List<Precedent> precedents;
  private final double agreement;

  /** The answer's group is the first. */
  private final List<ItemEvidence> groups = new ArrayList<>();

  TextVote(Composite composite, List<Precedent> precedents, Domain domain) {
    this.composite = composite;
    this.precedents = precedents;
    sure = domain.thresholds().minSupport();
    Map<Value, Double> likeness = new LinkedHashMap<>();
    precedents.stream()
        .sorted(Comparator.comparingDouble(each -> -VoteGroups.share(each)))
        .map(this::textOf)
        .distinct()
        .limit(CONTENDERS)
        .forEach(
            text ->
                likeness.put(
                    text,
                    Comparison.round(
                        precedents.stream()
                            .mapToDouble(
                                each ->
                                    VoteGroups.share(each) * composite.likeness(text, textOf(each)))
                            .sum())));
    agreement = Collections.max(likeness.values());
    List<Precedent> left = new ArrayList<>(precedents);
    for (Value text :
        likeness.keySet().stream()
            .sorted(Comparator.comparing(each -> -likeness.getOrDefault(each, 0.0)))
            .toList()) {
      if (left.stream().anyMatch(each -> textOf(each).equals(text))) {
        List<Precedent> members =
            left.stream().filter(each -> composite.isSame(text, textOf(each))).toList();
        left.removeIf(each -> composite.isSame(text, textOf(each)));
        groups.add(group(text, members, groups.isEmpty()));
      }
    }
  }

  @Override
  public Value value() {
    return new Value.Symbol(groups.get(0).value());
  }

  @Override
  public double agreement() {
    return agreement;
  }

  @Override
  public double sureness() {
    return groups.get(0).support();
  }

  @Override
  public boolean agreesWith(Precedent precedent) {
    return groups.get(0).precedents().contains(precedent.id());
  }

  @Override
  public List<ItemEvidence> evidence(Value settled) {
    return !settled.isKnown()
        ? List.of()
        : List.of(
            group(
                settled,
                precedents.stream()
                    .filter(each -> composite.isSame(settled, textOf(each)))
                    .toList(),
                settled.equals(value())));
  }

  @Override
  public List<ItemEvidence> nearMisses(Value settled) {
    return groups.stream()
        .filter(each -> !composite.isSame(settled, new Value.Symbol(each.value())))
        .sorted(Comparator.comparingDouble(each -> -each.support()))
        .limit(MOST_MISSES)
        .toList();
  }

  private ItemEvidence group(Value text, List<Precedent> members, boolean chosen) {
    double support = Comparison.round(members.stream().mapToDouble(VoteGroups::share).sum());
    return new ItemEvidence(
        text.toString(),
        support,
        members.stream().map(Precedent::id).toList(),
        null,
        chosen && support < sure,
        false,
        "",
        Map.of());
  }

  private Value textOf(Precedent precedent) {
    return VoteGroups.adapted(precedent).get(composite.name());
  }
}
