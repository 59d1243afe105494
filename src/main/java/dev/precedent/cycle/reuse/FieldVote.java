package dev.precedent.cycle.reuse;

import dev.precedent.model.Item;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Comparison;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One item as its precedents have it: in their commonest wording, with their commonest texts in its
 * fields, and with the median of each number among those that have those texts. So a dose is never
 * averaged over two drugs, and no part number is made up.
 *
 * @param agreement the part of the precedents that have those texts, and numbers near those
 */
record FieldVote(String text, double agreement) {
  /** A number agrees with one that is up to so many times its size. */
  private static final double NEAR = 2;

  record Ballot(Item item, double share) {}

  static FieldVote of(List<Ballot> all) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> fields =
        all.stream()
            .flatMap(each -> each.item.fields().keySet().stream())
            .filter(seen::add)
            .toList();
    Predicate<String> isNumber =
        field -> having(all, field).stream().allMatch(each -> each.item.number(field).isPresent());
    Map<String, String> values = new HashMap<>();
    List<Ballot> agreeing = all;
    for (String field : fields.stream().sorted(Comparator.comparing(isNumber::test)).toList()) {
      List<Ballot> having = having(agreeing, field);
      if (!having.isEmpty()) {
        Item lead =
            isNumber.test(field)
                ? median(having, field)
                : commonest(having, each -> Spelling.fold(each.field(field)));
        values.put(field, lead.field(field));
        agreeing =
            agreeing.stream()
                .filter(each -> Item.isNumbering(field) || agrees(each.item, lead, field))
                .toList();
      }
    }
    Item item = new Item(commonest(all, Item::name).name(), Map.of());
    for (String field : fields) {
      item = values.containsKey(field) ? item.with(field, values.get(field)) : item;
    }
    return new FieldVote(item.toString(), Comparison.round(total(agreeing) / total(all)));
  }

  private static boolean agrees(Item own, Item lead, String field) {
    double ratio = own.number(field).orElse(Double.NaN) / lead.number(field).orElse(Double.NaN);
    return own.field(field).isEmpty()
        || Spelling.fold(own.field(field)).equals(Spelling.fold(lead.field(field)))
        || (ratio <= NEAR && ratio >= 1 / NEAR);
  }

  private static List<Ballot> having(List<Ballot> some, String field) {
    return some.stream().filter(each -> !each.item.field(field).isEmpty()).toList();
  }

  private static Item median(List<Ballot> some, String field) {
    List<Ballot> sorted =
        some.stream()
            .sorted(Comparator.comparingDouble(each -> each.item.number(field).orElseThrow()))
            .toList();
    double half = total(some) / 2;
    int at = 0;
    for (double below = sorted.get(0).share; below < half - 1e-9; below += sorted.get(at).share) {
      at++;
    }
    return sorted.get(at).item;
  }

  private static Item commonest(List<Ballot> some, Function<Item, String> part) {
    Map<String, List<Ballot>> groups =
        some.stream()
            .collect(
                Collectors.groupingBy(
                    each -> part.apply(each.item), LinkedHashMap::new, Collectors.toList()));
    return Collections.max(groups.values(), Comparator.comparingDouble(FieldVote::total))
        .get(0)
        .item;
  }

  private static double total(List<Ballot> some) {
    return some.stream().mapToDouble(Ballot::share).sum();
  }
}
