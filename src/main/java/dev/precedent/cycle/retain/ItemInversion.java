package dev.precedent.cycle.retain;

import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.rules.facts.ItemList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Undoes what rules did to a set or a list, in the one that a person has made of it. */
final class ItemInversion {
  private ItemInversion() {}

  /** That value without any rule's edits, and without those to the answer alone. */
  static List<Value> bases(Decision decision, List<Firing> firings, String attribute, Value given) {
    List<Firing.Change> changes =
        firings.stream()
            .flatMap(each -> each.changes().stream())
            .filter(each -> each.attribute().equals(attribute))
            .toList();
    Value voted = undone(given, changes.stream().filter(each -> each.precedent() == null).toList());
    String lead =
        decision.precedents().stream()
            .max(Comparator.comparingDouble(VoteGroups::share))
            .map(Precedent::id)
            .orElse("");
    return List.of(
        undone(voted, changes.stream().filter(each -> lead.equals(each.precedent())).toList()),
        voted);
  }

  private static Value undone(Value given, List<Firing.Change> changes) {
    if (changes.isEmpty() || !(changes.get(0).from() instanceof Value.Items first)) {
      return given;
    }
    Value last = changes.get(changes.size() - 1).to();
    if (last.equals(given)) {
      return first;
    }
    List<String> made = last instanceof Value.Items all ? all.items() : List.of();
    List<String> items = new ArrayList<>(((Value.Items) given).items());
    items.removeIf(item -> made.contains(item) && !first.items().contains(item));
    int place = 0;
    for (String item : first.items()) {
      if (!made.contains(item) && !new ItemList(items, false).contains(item)) {
        items.add(place, item);
      }
      place = Math.max(place, items.indexOf(item) + 1);
    }
    return new Value.Items(items);
  }
}
