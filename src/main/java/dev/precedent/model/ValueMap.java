package dev.precedent.model;

import dev.precedent.formats.Entry;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The known values by name, in order, in a few flat arrays. Outside this package it never changes.
 */
final class ValueMap extends AbstractMap<String, Value> {
  private final String[] names;
  private final Value[] values;

  /** An open hash table of places, counted from 1. */
  private final int[] table;

  private int size;

  ValueMap(int capacity) {
    names = new String[capacity];
    values = new Value[capacity];
    table = new int[Integer.highestOneBit(capacity | 1) * 4];
  }

  static ValueMap copyOf(Map<String, Value> map) {
    if (map instanceof ValueMap same) {
      return same;
    }
    ValueMap copy = new ValueMap(map.size());
    map.forEach(copy::append);
    return copy;
  }

  /** Adds a name that is not here yet, unless its value is unknown. */
  void append(String name, Value value) {
    if (!(value instanceof Value.Unknown)) {
      names[size] = name;
      values[size] = value;
      table[slot(name)] = ++size;
    }
  }

  int regions() {
    int regions = 0;
    for (int i = 0; i < size; i++) {
      regions += values[i].isRegion() ? 1 : 0;
    }
    return regions;
  }

  @Override
  public @Nullable Value get(@Nullable Object name) {
    int place = name == null ? 0 : table[slot(name)];
    return place == 0 ? null : values[place - 1];
  }

  @Override
  public Value getOrDefault(@Nullable Object name, Value otherwise) {
    Value value = get(name);
    return value != null ? value : otherwise;
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return get(name) != null;
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super Value> action) {
    for (int i = 0; i < size; i++) {
      action.accept(names[i], values[i]);
    }
  }

  @Override
  public Set<Entry<String, Value>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Iterator<Entry<String, Value>> iterator() {
        return new Iterator<>() {
          private int next;

          @Override
          public boolean hasNext() {
            return next < size;
          }

          @Override
          public Entry<String, Value> next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return Map.entry(names[next], values[next++]);
          }
        };
      }
    };
  }

  private int slot(Object name) {
    int slot = ((name.hashCode() * 0x9E3779B9) >>> 16) & (table.length - 1);
    while (table[slot] != 0 && !name.equals(names[table[slot] - 1])) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }
}
