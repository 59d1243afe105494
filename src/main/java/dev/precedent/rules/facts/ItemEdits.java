package dev.precedent.rules.facts;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.InputException;
import dev.precedent.model.Item;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions with which rules edit a set or a list. None adds an item that is there already. */
public final class ItemEdits {
  /** Their names, by which rules call them without an import. */
  public static final List<String> NAMES =
      List.of(
          "addItem",
          "addFirst",
          "addBefore",
          "addAfter",
          "removeItem",
          "replaceItem",
          "moveBefore",
          "moveAfter",
          "fieldOf",
          "setField",
          "sumOf");

  private ItemEdits() {}

  /** Adds an item at the end. */
  public static void addItem(List<String> items, String item) {
    addAt(items, item, items.size());
  }

  public static void addFirst(List<String> items, String item) {
    addAt(items, item, 0);
  }

  /** Without the other item, it comes first. */
  public static void addBefore(List<String> items, String item, String other) {
    addAt(items, item, Math.max(0, items.indexOf(other)));
  }

  /** Without the other item, it comes last. */
  public static void addAfter(List<String> items, String item, String other) {
    addAt(items, item, items.contains(other) ? items.lastIndexOf(other) + 1 : items.size());
  }

  public static void removeItem(List<String> items, String item) {
    items.removeAll(List.of(item));
  }

  /** The new item keeps the old one's place, and the fields that it does not have itself. */
  public static void replaceItem(List<String> items, String old, String item) {
    Item given = Item.parse(whole(item));
    edit(
        items,
        old,
        each -> {
          Map<String, String> fields = new LinkedHashMap<>(each.fields());
          fields.putAll(given.fields());
          return new Item(given.name(), fields);
        });
  }

  /** Nothing happens unless both are there. */
  public static void moveBefore(List<String> items, String item, String other) {
    move(items, item, other, rest -> rest.indexOf(other));
  }

  /** Nothing happens unless both are there. */
  public static void moveAfter(List<String> items, String item, String other) {
    move(items, item, other, rest -> rest.lastIndexOf(other) + 1);
  }

  /** The number in a field of an item; null without one. */
  public static @Nullable Double fieldOf(List<String> items, String item, String field) {
    return items.contains(item) ? numberOf(items.get(items.indexOf(item)), field) : null;
  }

  public static void setField(List<String> items, String item, String field, Object value) {
    String text =
        value instanceof Number number
            ? BigDecimal.valueOf(Numbers.significant(number.doubleValue(), 12))
                .stripTrailingZeros()
                .toPlainString()
            : value.toString();
    edit(items, item, each -> each.with(field, text));
  }

  /** The sum of a field over the items that have it. */
  public static double sumOf(List<String> items, String field) {
    return items.stream().mapToDouble(each -> requireNonNullElse(numberOf(each, field), 0.0)).sum();
  }

  private static void addAt(List<String> items, String item, int at) {
    if (!items.contains(item)) {
      items.add(at, whole(item));
    }
  }

  private static void edit(List<String> items, String wanted, UnaryOperator<Item> edit) {
    ItemList finder = finder(items);
    items.replaceAll(
        each -> finder.matches(each, wanted) ? edit.apply(Item.parse(each)).toString() : each);
  }

  private static void move(
      List<String> items, String item, String other, ToIntFunction<List<String>> place) {
    ItemList finder = finder(items);
    Predicate<String> moves = each -> finder.matches(each, item) && !finder.matches(each, other);
    if (items.contains(other)) {
      List<String> moved = items.stream().filter(moves).toList();
      items.removeIf(moves);
      items.addAll(place.applyAsInt(items), moved);
    }
  }

  private static ItemList finder(List<String> items) {
    return items instanceof ItemList own ? own : new ItemList();
  }

  private static @Nullable Double numberOf(String text, String field) {
    Item item = Item.parse(text);
    return item.field(field).isEmpty()
        ? null
        : Double.valueOf(
            item.number(field)
                .orElseThrow(
                    () ->
                        new InputException(
                            "reads "
                                + field
                                + " of "
                                + Spelling.quote(text)
                                + ", which is no plain number.")));
  }

  private static String whole(String item) {
    if (item.matches("(?s)(.*\\s)?\\*(\\s.*)?")) {
      throw new InputException(
          "gives " + Spelling.quote(item) + " as a new item. A * only serves to find one.");
    }
    return item;
  }
}
