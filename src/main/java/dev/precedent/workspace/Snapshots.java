package dev.precedent.workspace;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.IndexCache;
import dev.precedent.retrieval.NearVectors;
import dev.precedent.store.CaseTable;
import dev.precedent.store.ErasureMarks;
import dev.precedent.store.Head;
import dev.precedent.store.Heartbeat;
import dev.precedent.store.Store;
import dev.precedent.support.Background;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Keeps the searchable cases level with the store, whichever process last wrote to it. */
public final class Snapshots {
  /** Each reader applies a smaller change by itself; a larger one is worth loading only once. */
  private static final int BULK = 200;

  private static final long BEAT_MILLIS = 300;
  private static final long WATCH_NANOS = 3_000_000_000L;

  private final Store store;
  private final Domain domain;
  private final Loaded empty;
  private final KeptIndex kept;

  private final AtomicReference<Loaded> latest;

  /** The staged revision that was last taken up, and its cases once they are indexed. */
  private final AtomicReference<Head> expected = new AtomicReference<>(Head.NONE);

  private final AtomicReference<Loaded> ahead;

  private volatile long watchedUntil = System.nanoTime();

  private record Loaded(Head head, CaseBase cases) {}

  public Snapshots(Store store, Domain domain) {
    this.store = store;
    this.domain = domain;
    empty = new Loaded(Head.NONE, CaseBase.empty(domain.vocabulary(), domain.similarity()));
    kept = new KeptIndex(store, empty.cases);

    latest = new AtomicReference<>(empty);
    ahead = new AtomicReference<>(empty);
  }

  /**
   * A snapshot with every change that was committed before this call, and none that the store has
   * lost.
   */
  public CaseBase latest() {
    Loaded known = requireNonNull(latest.get());
    if (known.head.equals(store.head())) {
      return known.cases;
    }
    Loaded made;
    if (!known.head.equals(Head.NONE)
        && store.scan(tables -> isClose(tables.cases(), start(tables.cases())))) {
      made = advance();
    } else {
      synchronized (this) {
        restore();
        made = advance();
      }
    }
    // Where a server's watch does this, no decision has to wait for it.
    if (System.nanoTime() - watchedUntil >= 0) {
      keep();
    }
    return made.cases;
  }

  NearVectors vectors() {
    return kept.vectors;
  }

  /**
   * Takes up the index that an earlier opening left, if nothing is loaded, and tells whether it
   * did.
   */
  public synchronized boolean restore() {
    Optional<IndexCache.Kept> found =
        requireNonNull(latest.get()).head.equals(Head.NONE)
            ? kept.upTo(Long.MAX_VALUE)
            : Optional.empty();
    found.ifPresent(
        each ->
            latest.set(new Loaded(new Head(each.cases().revision(), each.stamp()), each.cases())));
    return found.isPresent();
  }

  /** A snapshot of some revision, which is not kept. */
  public CaseBase at(long revision) {
    CaseBase from = kept.upTo(revision).map(IndexCache.Kept::cases).orElse(empty.cases);
    return store.scan(tables -> load(tables.cases(), from, revision));
  }

  /** The same from the latest snapshot, by taking back what has changed, unless that is more. */
  CaseBase rewound(long revision) {
    CaseBase now = latest();
    if (now.revision() == revision) {
      return now;
    }
    return store
        .scan(
            tables ->
                tables.cases().changedFewerThan(BULK + now.size() / 2, revision)
                    ? Optional.of(load(tables.cases(), start(tables.cases()).cases, revision))
                    : Optional.<CaseBase>empty())
        .orElseGet(() -> at(revision));
  }

  /**
   * Begins to index a large import that is about to be shown, so that no reader has to wait for
   * that. It also brings the files up to date.
   */
  void anticipate() {
    keep();
    watchedUntil = System.nanoTime() + WATCH_NANOS;
    store
        .read(tables -> tables.staging().complete())
        .filter(staged -> !staged.equals(expected.getAndSet(staged)))
        .ifPresent(staged -> Background.start(() -> index(staged)));
  }

  private void keep() {
    Loaded now = requireNonNull(latest.get());
    kept.keep(now.head, now.cases);
  }

  private Head index(Head staged) {
    Runnable beat = () -> store.write(tables -> tables.staging().await(staged, 4 * BEAT_MILLIS));
    beat.run();
    Heartbeat heartbeat = new Heartbeat(BEAT_MILLIS, beat);
    try (heartbeat) {
      CaseBase before = latest();
      CaseBase.Edit edit = kept.cache.edit(before);
      StoredCases stored = new StoredCases(domain);
      boolean whole =
          store.scan(
              tables -> {
                tables
                    .staging()
                    .changes(
                        staged,
                        gone -> edit.remove(stored.fit(gone)),
                        added -> edit.add(stored.fit(added)));
                return tables.staging().complete().equals(Optional.of(staged));
              });
      if (whole && before.revision() == staged.number() - 1) {
        CaseBase after = edit.commit(staged.number());
        kept.cache.prepare(after);
        ahead.set(new Loaded(staged, after));
      }
      return staged;
    }
  }

  /** The latest snapshot that is part of the store's history. */
  private Loaded start(CaseTable cases) {
    Loaded known = requireNonNull(latest.get());
    Loaded next = requireNonNull(ahead.get());
    return next.head.number() > known.head.number() && cases.has(next.head)
        ? next
        : cases.has(known.head) ? known : empty;
  }

  private static boolean isClose(CaseTable cases, Loaded from) {
    return cases.changedFewerThan(BULK, from.head.number())
        && !cases.erasedSince(from.head.number());
  }

  private Loaded advance() {
    Loaded known = requireNonNull(latest.get());
    Loaded made =
        store.scan(
            tables -> {
              Head head = tables.cases().head();
              Loaded from = start(tables.cases());
              // Another reader may have come further than this one's view of the store.
              Loaded usable =
                  from.head.equals(Head.NONE) && tables.cases().has(known.head) ? known : from;
              return usable.head.equals(head)
                  ? usable
                  : new Loaded(head, load(tables.cases(), usable.cases, head.number()));
            });
    latest.updateAndGet(
        now -> now.head.equals(known.head) || now.head.number() < made.head.number() ? made : now);
    ahead.updateAndGet(next -> next.head.number() <= made.head.number() ? empty : next);
    return made;
  }

  private CaseBase load(CaseTable cases, CaseBase known, long revision) {
    StoredCases stored = new StoredCases(domain);
    CaseBase.Edit edit = kept.cache.edit(known);
    long from = known.revision();
    try {
      if (cases.erasedSince(from)) {
        // An erased row cannot say what it was, but the snapshot can.
        ErasureMarks marks = cases.erasedAfter(from);
        marks.erasedAmong(known.withIds(marks::covers)).forEach(edit::remove);
      }
      Consumer<Case> remove = each -> edit.remove(stored.fit(each));
      Consumer<Case> add = each -> edit.add(stored.fit(each));
      if (from <= revision) {
        cases.closedBetween(from, revision, remove);
        cases.addedBetween(from, revision, add);
      } else {
        cases.addedBetween(revision, from, remove);
        cases.closedBetween(revision, from, add);
      }
      if (from == 0) {
        stored.refuseRenames();
      }
    } catch (InputException e) {
      throw new InputException(InputException.Kind.OUTDATED, String.valueOf(e.getMessage()));
    }
    return edit.commit(revision);
  }
}
