package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.Composite;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.similarity.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which precedents have which items of a set or a list. Items that differ only in wording are one
 * entry, and an item that a precedent repeats is an entry for each time.
 */
public final class ItemTally {
  final Composite composite;
  final List<Precedent> precedents;
  final double[] shares;

  /** For each precedent, its items as it spells them. */
  final Wording[][] items;

  /** For each precedent, the entry of each of its items. */
  final Entry[][] plans;

  /** In the order of first appearance. */
  final List<Entry> entries = new ArrayList<>();

  private final Map<String, Entry> byKey;

  /** One item, with the precedents that have it. */
  static final class Entry {
    final int index;
    final String key;
    double support;
    int backers;

    /** The sum of its places, each from 0 to 1 and times its precedent's share. */
    double places;

    /** The entry for its next time in one plan. */
    private @Nullable Entry again;

    private int lastBacker = -1;

    /** The key of the item before it, where it first appeared. */
    private final String follows;

    private Entry(int index, String key, String follows) {
      this.index = index;
      this.key = key;
      this.follows = follows;
    }

    double place() {
      return places / support;
    }
  }

  /** The precedents all have the attribute, and shares that sum to 1. */
  public ItemTally(Composite composite, List<Precedent> precedents) {
    this.composite = composite;
    this.precedents = precedents;
    shares = precedents.stream().mapToDouble(VoteGroups::share).toArray();
    items = new Wording[shares.length][];
    plans = new Entry[shares.length][];
    int all = 0;
    for (int voter = 0; voter < shares.length; voter++) {
      items[voter] = wordings(VoteGroups.adapted(precedents.get(voter)).get(composite.name()));
      all += items[voter].length;
    }
    byKey = new HashMap<>(all);
    boolean repeats = false;
    for (int voter = 0; voter < shares.length; voter++) {
      repeats |= enter(voter);
    }
    for (int voter = 0; voter < shares.length; voter++) {
      if (repeats) {
        align(voter);
      }
      for (int at = 0; at < plans[voter].length; at++) {
        Entry entry = plans[voter][at];
        entry.support += shares[voter];
        entry.backers++;
        entry.places += shares[voter] * (at + 0.5) / plans[voter].length;
      }
    }
  }

  /** For each entry, whether a value has it. */
  public boolean[] within(Value value) {
    boolean[] held = new boolean[entries.size()];
    for (Wording item : wordings(value)) {
      take(item, entry -> !held[entry.index]).ifPresent(entry -> held[entry.index] = true);
    }
    return held;
  }

  /** The first entry of an item that passes a test. */
  Optional<Entry> take(Wording item, Predicate<Entry> free) {
    Entry entry = byKey.get(composite.key(item));
    while (entry != null && !free.test(entry)) {
      entry = entry.again;
    }
    return Optional.ofNullable(entry);
  }

  static Wording[] wordings(Value value) {
    List<String> texts = value instanceof Value.Items all ? all.items() : List.of();
    Wording[] wordings = new Wording[texts.size()];
    Arrays.setAll(wordings, at -> Wording.of(texts.get(at)));
    return wordings;
  }

  /** Tells whether the precedent repeats an item. */
  private boolean enter(int voter) {
    plans[voter] = new Entry[items[voter].length];
    boolean repeats = false;
    String before = "";
    for (int at = 0; at < plans[voter].length; at++) {
      String key = composite.key(items[voter][at]);
      Entry entry = byKey.get(key);
      if (entry == null) {
        entry = add(key, before);
        byKey.put(key, entry);
      }
      while (entry.lastBacker == voter) {
        repeats = true;
        entry.again = entry.again == null ? add(key, before) : entry.again;
        entry = entry.again;
      }
      entry.lastBacker = voter;
      plans[voter][at] = entry;
      before = key;
    }
    return repeats;
  }

  private Entry add(String key, String follows) {
    Entry entry = new Entry(entries.size(), key, follows);
    entries.add(entry);
    return entry;
  }

  /** A plan with one test, where another has two, has the one that follows the same step. */
  private void align(int voter) {
    Entry[] plan = plans[voter];
    Set<Entry> used = new HashSet<>(List.of(plan));
    for (int at = plan.length - 1; at > 0; at--) {
      String before = plan[at - 1].key;
      Entry own = plan[at];
      for (Entry later = own.again;
          later != null && !own.follows.equals(before) && !used.contains(later);
          later = later.again) {
        if (later.follows.equals(before) && plan[at].equals(own)) {
          plan[at] = later;
          used.add(later);
          used.remove(own);
        }
      }
    }
  }
}
