package dev.precedent.rules;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.InputException;
import dev.precedent.model.Item;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.ItemList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Holds the sets and lists of one solution to what rules have said must be so. */
final class ItemRepair {
  /** The most edits, since demands may contradict each other. */
  private static final int EDITS = 500;

  private final Vocabulary vocabulary;
  private final List<Action> demands;
  private final Function<String, OptionalDouble> support;
  private final Map<String, ItemList> lists = new LinkedHashMap<>();

  /** The function gives an item's support in the vote; none if a rule has put it in. */
  ItemRepair(
      Vocabulary vocabulary,
      Values solution,
      List<Action> demands,
      Function<String, OptionalDouble> support) {
    this.vocabulary = vocabulary;
    this.demands = demands;
    this.support = support;
    for (Attribute attribute : vocabulary.composites()) {
      if (attribute.type() instanceof Type.Tags tags) {
        lists.put(
            attribute.name(),
            new ItemList(
                solution.get(attribute.name()) instanceof Value.Items all ? all.items() : List.of(),
                !tags.member().open()));
      }
    }
  }

  static boolean isDemand(Object fact) {
    return fact instanceof Action.MustPrecede
        || fact instanceof Action.MustComeWith
        || fact instanceof Action.NeverTogether;
  }

  /** What is broken, in words. */
  List<String> breaches() {
    return demands.stream()
        .filter(each -> mend(each).isPresent())
        .map(each -> "The answer breaks a rule: " + each)
        .distinct()
        .toList();
  }

  /**
   * By attribute, the items once all is mended that can be. None, if the mending goes in circles.
   */
  Map<String, ItemList> repaired() {
    Map<String, List<String>> before = new HashMap<>();
    lists.forEach((name, items) -> before.put(name, List.copyOf(items)));
    for (int edits = 0; edits < EDITS; edits++) {
      if (demands.stream()
          .flatMap(each -> mend(each).stream())
          .noneMatch(BooleanSupplier::getAsBoolean)) {
        lists.entrySet().removeIf(each -> each.getValue().equals(before.get(each.getKey())));
        return lists;
      }
    }
    return Map.of();
  }

  /** Empty if a demand holds. Else what mends it, which tells whether it could. */
  private Optional<BooleanSupplier> mend(Action demand) {
    if (demand instanceof Action.MustPrecede order) {
      return lists.keySet().stream()
          .filter(name -> vocabulary.require(name).type().name() == TypeName.LIST)
          .flatMap(name -> order(requireNonNull(lists.get(name)), order).stream())
          .findFirst();
    } else if (demand instanceof Action.MustComeWith need) {
      return holder(need.item())
          .filter(
              name ->
                  need.attribute().isEmpty()
                      ? holder(need.other()).isEmpty()
                      : !list(need.attribute()).contains(need.other()))
          .map(name -> () -> add(need, name));
    }
    Action.NeverTogether apart = (Action.NeverTogether) demand;
    for (String first : matching(apart.first())) {
      for (String second : matching(apart.second())) {
        if (!first.equals(second)) {
          return Optional.of(() -> dropWeaker(first, second));
        }
      }
    }
    return Optional.empty();
  }

  /** The item with more support stays where it is, and a rule's own item is the one that moves. */
  private Optional<BooleanSupplier> order(ItemList items, Action.MustPrecede order) {
    // In "Isolate" before "*", the second stands for all the others.
    boolean firstIsWide =
        order.first().contains("*")
            && (!order.second().contains("*") || order.first().length() < order.second().length());
    Predicate<String> isSecond =
        item ->
            items.matches(item, order.second())
                && (firstIsWide || !items.matches(item, order.first()));
    int second =
        IntStream.range(0, items.size())
            .filter(at -> isSecond.test(items.get(at)))
            .findFirst()
            .orElse(items.size());
    for (int at = items.size() - 1; at > second; at--) {
      String item = items.get(at);
      if (items.matches(item, order.first()) && !isSecond.test(item) && items.indexOf(item) == at) {
        int first = at;
        boolean forward =
            support.apply(items.get(second)).orElse(0) < support.apply(item).orElse(0)
                || firstIsWide;
        return Optional.of(
            () -> {
              Collections.rotate(items.subList(second, first + 1), forward ? -1 : 1);
              return true;
            });
      }
    }
    return Optional.empty();
  }

  private boolean add(Action.MustComeWith need, String holder) {
    String name = Item.parse(need.other()).name();
    String target =
        !need.attribute().isEmpty()
            ? need.attribute()
            : vocabulary.listed(holder).contains(name)
                ? holder
                : lists.keySet().stream()
                    .filter(each -> vocabulary.listed(each).contains(name))
                    .findFirst()
                    .orElse(holder);
    if (!need.other().contains("*")) {
      list(target).add(Math.max(0, list(target).indexOf(need.item())), need.other());
    }
    return !need.other().contains("*");
  }

  /** A rule's own item wins over a precedent's. Between equals a person must choose. */
  private boolean dropWeaker(String first, String second) {
    int order = Double.compare(support.apply(first).orElse(2), support.apply(second).orElse(2));
    lists
        .values()
        .forEach(
            items -> items.removeIf(item -> order != 0 && item.equals(order < 0 ? first : second)));
    return order != 0;
  }

  private List<String> matching(String wanted) {
    return lists.values().stream()
        .flatMap(items -> items.stream().filter(item -> items.matches(item, wanted)))
        .toList();
  }

  private Optional<String> holder(String item) {
    return lists.keySet().stream().filter(name -> list(name).contains(item)).findFirst();
  }

  private ItemList list(String attribute) {
    ItemList items = lists.get(vocabulary.nameOf(attribute));
    if (items == null) {
      throw new InputException(
          "named " + Spelling.quote(attribute) + ", which is no set or list of the solution.");
    }
    return items;
  }
}
