package dev.precedent.workspace;

import dev.precedent.model.Decision;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.Wait;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.Head;
import dev.precedent.store.Tables;
import dev.precedent.store.oversight.RowHints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Tells where a subject's cases and decisions lie in the store, so that a search need not read all
 * others. It is in memory, holds only hashes, and knows as much as it has {@linkplain #catchUp
 * caught up} with. Threads may share it.
 */
public final class SubjectIndex {
  private static final int DECISIONS_AT_ONCE = 5_000;

  /** The hash of a row that any search must read. */
  private static final int ANY = 0;

  private volatile Known known = Known.nothing("");

  /** Where to look for one subject. */
  public record Hints(RowHints cases, RowHints decisions) {}

  /**
   * What was read.
   *
   * @param basis the subject's attribute, and the names that held
   * @param head up to which the cases were
   * @param last the number of the last decision that was
   * @param lastId and its id, which tells if the store has lost it since
   */
  private record Known(
      String basis, Head head, long last, String lastId, Rows cases, Rows decisions) {
    static Known nothing(String basis) {
      return new Known(basis, Head.NONE, 0, "", new Rows(), new Rows());
    }
  }

  /** Keys of rows, each with the hash of a subject that it names. */
  private static final class Rows {
    private long[] keys = new long[16];
    private int[] hashes = new int[16];
    private int size;

    synchronized void add(long key, int hash) {
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, 2 * size);
        hashes = Arrays.copyOf(hashes, 2 * size);
      }
      keys[size] = key;
      hashes[size++] = hash;
    }

    synchronized List<Long> of(int hash) {
      List<Long> found = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        if (hashes[i] == hash || hashes[i] == ANY) {
          found.add(keys[i]);
        }
      }
      return found;
    }
  }

  /** The subjects that a problem names, as keys. A choice names each of its own. */
  public static List<String> keys(Values problem, Attribute subject) {
    Value named = problem.get(subject.name());
    List<? extends Value> all =
        named instanceof Value.OneOf choice ? choice.points() : List.of(named);
    return all.stream().flatMap(each -> Vocabulary.subjectKey(each).stream()).toList();
  }

  public Hints hints(Tables tables, Attribute subject, String key) {
    Known now = valid(tables, subject);
    return new Hints(
        new RowHints(now.head.number(), now.cases.of(key.hashCode())),
        new RowHints(now.last, now.decisions.of(key.hashCode())));
  }

  /** Reads the new cases, and some of the new decisions. It tells how many of those. */
  public synchronized int catchUp(Tables tables, Attribute subject) {
    Known before = valid(tables, subject);
    Head head = tables.cases().head();
    LongFunction<UnaryOperator<Values>> translations = tables.batches().translations();
    tables
        .cases()
        .writtenBetween(
            before.head.number(),
            head.number(),
            (state, position) ->
                keys(translations.apply(state.revision()).apply(state.problem()), subject)
                    .forEach(key -> before.cases.add(position, key.hashCode())));
    NavigableMap<Long, Decision> decisions =
        tables.decisions().from(before.last + 1, DECISIONS_AT_ONCE);
    decisions.forEach(
        (number, decision) -> {
          List<String> named =
              Stream.of(decision.given(), decision.asked())
                  .flatMap(
                      values ->
                          keys(translations.apply(decision.revision()).apply(values), subject)
                              .stream())
                  .distinct()
                  .toList();
          named.forEach(key -> before.decisions.add(number, key.hashCode()));
          // A later call or message may still tell whose it is.
          if (decision.process().waits().stream().anyMatch(wait -> wait.kind() != Wait.Kind.REVIEW)
              || (named.isEmpty() && decision.waits())) {
            before.decisions.add(number, ANY);
          }
        });
    known =
        new Known(
            before.basis,
            head,
            decisions.isEmpty() ? before.last : decisions.lastKey(),
            decisions.isEmpty() ? before.lastId : decisions.lastEntry().getValue().id(),
            before.cases,
            before.decisions);
    return decisions.size();
  }

  /** Nothing, if the names or the store's history are no longer those that were read. */
  private Known valid(Tables tables, Attribute subject) {
    Known now = known;
    String basis = subject.name() + " " + tables.batches().latestRenaming();
    boolean holds =
        now.basis.equals(basis)
            && tables.cases().has(now.head)
            && (now.last == 0
                || tables.decisions().from(now.last, 1).values().stream()
                    .anyMatch(each -> each.id().equals(now.lastId)));
    return holds ? now : Known.nothing(basis);
  }
}
