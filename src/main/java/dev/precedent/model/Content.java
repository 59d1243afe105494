package dev.precedent.model;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A value with an inner structure: a sequence of numbers, a graph or a picture. It never changes,
 * and remembers what measures have worked out from it.
 */
public abstract sealed class Content implements Value.Point permits Sequence, Graph, Picture {
  private static final int REMEMBERED = 6;

  private record Memory(Object key, Object result) {}

  private volatile List<Memory> memories = List.of();

  /** A few words that stand for it in a table. */
  public abstract String brief();

  /** Makes what a key stands for, unless that was done lately. Equal keys mean equal results. */
  public final <T> T derived(Object key, Class<T> type, Supplier<T> maker) {
    List<Memory> known = memories;
    for (Memory memory : known) {
      if (memory.key.equals(key)) {
        return type.cast(memory.result);
      }
    }
    T made = maker.get();
    memories =
        Stream.concat(Stream.of(new Memory(key, made)), memories.stream())
            .limit(REMEMBERED)
            .toList();
    return made;
  }

  @Override
  public final Object plain() {
    return this;
  }
}
