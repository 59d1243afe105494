package dev.precedent.cycle.reuse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.model.Item;
import dev.precedent.model.Limits;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.CommonItems;
import dev.precedent.similarity.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A set or a list, composed item by item. */
final class ItemVote implements Composition {
  private static final double MAJORITY = 0.5;

  private final ItemTally tally;
  private final double sure;
  private final boolean learned;
  private final double[] chances;
  private final boolean[] taken;
  private final Value value;
  private final double[] likeness;

  /**
   * By entry, the precedents that have it and how they spell it; only for those that may be told
   * of.
   */
  private final Map<ItemTally.Entry, List<Backing>> backings = new HashMap<>();

  /**
   * The entries whose place or whose fields the precedents differ on, with the part of them that
   * agrees.
   */
  private final Map<ItemTally.Entry, Double> contested = new HashMap<>(0);

  private final List<String> conflicts = new ArrayList<>(0);

  private record Backing(int voter, Wording item) {}

  ItemVote(ItemTally tally, Domain domain) {
    this.tally = tally;
    sure = domain.thresholds().minSupport();
    Composite composite = tally.composite;
    ItemModel model = composite.model();
    // A case with the very same problem has the last word.
    learned =
        composite.threshold() == null
            && !model.slopes().isEmpty()
            && tally.precedents.stream().allMatch(each -> each.similarity() < 1);
    chances =
        learned
            ? ItemChoice.binding(
                tally,
                ItemSigns.chances(
                    ItemSigns.of(tally, model.attributes().keySet()), model.weights()))
            : tally.entries.stream().mapToDouble(entry -> entry.support).toArray();
    double[] costed = costed(domain.costs().ofItems(composite.name()));
    taken =
        learned
            ? ItemChoice.byChance(costed, model.threshold())
            : ItemChoice.bySupport(
                tally,
                costed,
                requireNonNullElse(composite.threshold(), MAJORITY),
                composite.threshold() == null);
    gather(entry -> taken[entry.index]);
    List<ItemTally.Entry> chosen =
        tally.entries.stream().filter(entry -> taken[entry.index]).toList();
    if (chosen.size() > Limits.SET_ITEMS) {
      chosen = chosen.stream().sorted(likeliest()).limit(Limits.SET_ITEMS).toList();
    }
    List<ItemTally.Entry> order =
        composite.isOrdered() ? ItemOrder.of(tally, chosen, contested::put) : chosen;
    List<String> spelt = new ArrayList<>();
    for (ItemTally.Entry entry : order) {
      FieldVote fields = fieldsOf(entry);
      spelt.add(fields.text());
      if (fields.agreement() < sure) {
        contested.merge(entry, fields.agreement(), Math::min);
        conflicts.add(fields.text());
      }
    }
    value = Value.Items.of(spelt.stream(), composite.isOrdered());
    likeness = likeness(order);
  }

  @Override
  public Value value() {
    return value;
  }

  @Override
  public double agreement() {
    return IntStream.range(0, likeness.length)
        .mapToDouble(voter -> tally.shares[voter] * likeness[voter])
        .sum();
  }

  @Override
  public double sureness() {
    return DoubleStream.concat(
            contested.values().stream().mapToDouble(each -> each),
            IntStream.range(0, chances.length)
                .mapToDouble(i -> taken[i] ? chances[i] : 1 - chances[i]))
        .min()
        .orElse(1);
  }

  @Override
  public List<String> conflicts() {
    return List.copyOf(conflicts);
  }

  @Override
  public boolean agreesWith(Precedent precedent) {
    for (int voter = 0; voter < likeness.length; voter++) {
      if (tally.composite.isWithinTolerance(likeness[voter])
          && tally.precedents.get(voter).id().equals(precedent.id())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<ItemEvidence> evidence(Value settled) {
    boolean[] told = new boolean[taken.length];
    List<ItemEvidence> all = new ArrayList<>();
    for (Wording item : ItemTally.wordings(settled)) {
      Optional<ItemTally.Entry> entry =
          tally
              .take(item, each -> !told[each.index] && taken[each.index])
              .or(() -> tally.take(item, each -> !told[each.index]));
      entry.ifPresent(each -> told[each.index] = true);
      all.add(
          entry
              .map(
                  each ->
                      evidence(
                          each,
                          item,
                          taken[each.index]
                              && Math.min(chances[each.index], contested.getOrDefault(each, 1.0))
                                  < sure))
              .orElseGet(
                  () ->
                      new ItemEvidence(
                          item.text, 0, List.of(), null, false, false, "", fields(item.item))));
    }
    return all;
  }

  @Override
  public List<ItemEvidence> nearMisses(Value settled) {
    boolean[] held = settled.equals(value) ? taken : tally.within(settled);
    List<ItemTally.Entry> missed =
        tally.entries.stream()
            .filter(
                entry ->
                    !held[entry.index]
                        && (taken[entry.index] || chances[entry.index] >= NEAR - 1e-9))
            .sorted(likeliest())
            .limit(MOST_MISSES)
            .toList();
    gather(Set.copyOf(missed)::contains);
    return missed.stream()
        .map(
            entry ->
                evidence(
                    entry,
                    Wording.of(fieldsOf(entry).text()),
                    !taken[entry.index] && chances[entry.index] > 1 - sure + 1e-9))
        .toList();
  }

  private ItemEvidence evidence(ItemTally.Entry entry, Wording item, boolean doubtful) {
    List<Backing> backers = backings(entry);
    String[] ids = new String[backers.size()];
    Arrays.setAll(ids, i -> tally.precedents.get(backers.get(i).voter).id());
    return new ItemEvidence(
        item.text,
        Comparison.round(entry.support),
        List.of(ids),
        learned ? chances[entry.index] : null,
        doubtful,
        false,
        "",
        fields(item.item));
  }

  private FieldVote fieldsOf(ItemTally.Entry entry) {
    List<Backing> all = backings(entry);
    for (Backing each : all) {
      if (!each.item.text.equals(all.get(0).item.text)) {
        return FieldVote.of(
            all.stream()
                .map(
                    backing -> new FieldVote.Ballot(backing.item.item, tally.shares[backing.voter]))
                .toList());
      }
    }
    return new FieldVote(all.get(0).item.text, 1);
  }

  private Comparator<ItemTally.Entry> likeliest() {
    return Comparator.comparingDouble(entry -> -chances[entry.index]);
  }

  /** The cost of missing an item multiplies its odds. */
  private double[] costed(Map<String, Double> costs) {
    double[] costed = costs.isEmpty() ? chances : chances.clone();
    costs.forEach(
        (item, cost) ->
            tally
                .take(Wording.of(item), any -> true)
                .ifPresent(
                    entry ->
                        costed[entry.index] =
                            cost * chances[entry.index] / (1 + (cost - 1) * chances[entry.index])));
    return costed;
  }

  private List<Backing> backings(ItemTally.Entry entry) {
    if (!backings.containsKey(entry)) {
      gather(entry::equals);
    }
    return requireNonNull(backings.get(entry));
  }

  private void gather(Predicate<ItemTally.Entry> wanted) {
    List<@Nullable List<Backing>> found =
        new ArrayList<>(Collections.nCopies(chances.length, null));
    for (ItemTally.Entry entry : tally.entries) {
      if (wanted.test(entry)) {
        found.set(entry.index, new ArrayList<>(entry.backers));
        backings.put(entry, requireNonNull(found.get(entry.index)));
      }
    }
    for (int voter = 0; voter < tally.plans.length; voter++) {
      for (int at = 0; at < tally.plans[voter].length; at++) {
        List<Backing> own = found.get(tally.plans[voter][at].index);
        if (own != null) {
          own.add(new Backing(voter, tally.items[voter][at]));
        }
      }
    }
  }

  /** Each entry stands once in a plan, so a common subsequence is one of rising places. */
  private double[] likeness(List<ItemTally.Entry> order) {
    int[] places = new int[chances.length];
    IntStream.range(0, order.size()).forEach(at -> places[order.get(at).index] = at + 1);
    int[] ends = new int[order.size()];
    double[] all = new double[tally.plans.length];
    for (int voter = 0; voter < all.length; voter++) {
      int shared = 0;
      for (ItemTally.Entry entry : tally.plans[voter]) {
        int place = places[entry.index];
        if (place > 0) {
          shared =
              tally.composite.isOrdered() ? CommonItems.extend(ends, shared, place) : shared + 1;
        }
      }
      all[voter] = new CommonItems(shared, order.size(), tally.plans[voter].length).f1();
    }
    return all;
  }

  private static Map<String, Value> fields(Item item) {
    if (item.fields().isEmpty()) {
      return Map.of();
    }
    Map<String, Value> fields = new LinkedHashMap<>(0);
    item.fields()
        .forEach(
            (name, text) ->
                fields.put(
                    name,
                    item.number(name).isPresent()
                        ? new Value.Real(item.number(name).orElseThrow())
                        : new Value.Symbol(text)));
    return fields;
  }
}
