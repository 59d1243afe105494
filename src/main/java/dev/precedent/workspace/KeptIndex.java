package dev.precedent.workspace;

import static java.util.Objects.requireNonNull;

import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.IndexCache;
import dev.precedent.retrieval.NearVectors;
import dev.precedent.store.Head;
import dev.precedent.store.Store;
import dev.precedent.store.cache.Caches;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Holds the index's files to the store: none may be of another history, or have a case that is
 * erased.
 */
final class KeptIndex {
  final IndexCache cache;
  final NearVectors vectors;
  private final Store store;
  private final Caches caches;
  private final AtomicReference<Head> seen = new AtomicReference<>(Head.NONE);

  KeptIndex(Store store, CaseBase empty) {
    this.store = store;
    caches = store.caches();
    cache = new IndexCache(caches.index(), empty);
    vectors = new NearVectors(caches.graphs());
  }

  /** The snapshot in the files, if it is of this store's history up to some revision. */
  Optional<IndexCache.Kept> upTo(long revision) {
    return cache.open(label -> label.revision() <= revision && isOurs(label));
  }

  /** Takes the latest snapshot. */
  void keep(Head now, CaseBase cases) {
    Head before = requireNonNull(seen.getAndSet(now));
    if (before.equals(now)) {
      return;
    }
    boolean doubt =
        (cache.isMapped() || caches.hasIndex())
            && (before.equals(Head.NONE) || lastErasure() > before.number());
    boolean missing =
        doubt && !cache.dropUnless(label -> lastErasure() <= label.revision() && isOurs(label));
    cache.keep(cases, now.stamp(), missing, () -> lastErasure() <= now.number());
    if (missing || (doubt && !before.equals(Head.NONE))) {
      vectors.forget();
      cache.releaseAllBut(cases);
    }
  }

  private long lastErasure() {
    return store.read(tables -> tables.cases().lastErasure());
  }

  private boolean isOurs(IndexCache.Label label) {
    return !label.stamp().isEmpty()
        && store.read(tables -> tables.cases().has(new Head(label.revision(), label.stamp())));
  }
}
