package dev.precedent.store;

import dev.precedent.model.StoreException;
import dev.precedent.support.Background;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lets the writes that queue up during one commit share the next. Where commits may overlap, a slow
 * one is not waited for. Each caller returns only once its own work is on disk.
 */
final class SharedCommits {
  /** How long a commit is waited for before another begins beside it. */
  private static final long PATIENCE_NANOS = 10_000_000;

  private static final int MOST_WRITES = 500;

  private final Function<Function<Tables, List<Runnable>>, List<Runnable>> transaction;
  private final int lanes;
  private final Queue<Pending<?>> queue = new ArrayDeque<>();
  private int underWay;
  private long lastBegun;

  private static final class Pending<T> {
    final Function<Tables, T> work;
    final Thread caller = Thread.currentThread();
    final CompletableFuture<T> outcome = new CompletableFuture<>();
    volatile boolean taken;

    Pending(Function<Tables, T> work) {
      this.work = work;
    }

    /** Does the work, and gives what tells its caller the result after the commit. */
    Runnable run(Tables tables) {
      T result = work.apply(tables);
      return () -> outcome.complete(result);
    }
  }

  SharedCommits(Function<Function<Tables, List<Runnable>>, List<Runnable>> transaction, int lanes) {
    this.transaction = transaction;
    this.lanes = lanes;
  }

  <T> T write(Function<Tables, T> work) {
    Pending<T> own = new Pending<>(work);
    synchronized (this) {
      queue.add(own);
    }
    boolean interrupted = false;
    while (!own.outcome.isDone()) {
      List<Pending<?>> batch = take(own);
      if (!batch.isEmpty()) {
        lead(batch);
      } else if (own.taken || lanes == 1) {
        LockSupport.park();
      } else {
        LockSupport.parkNanos(patience());
      }
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return Background.await(own.outcome);
  }

  /** The writes that a caller is to commit now, if it is its turn. */
  private synchronized List<Pending<?>> take(Pending<?> own) {
    List<Pending<?>> batch = new ArrayList<>();
    if (!own.taken && (underWay == 0 || (underWay < lanes && patience() <= 0))) {
      underWay++;
      lastBegun = System.nanoTime();
      while (!queue.isEmpty() && batch.size() < MOST_WRITES) {
        queue.element().taken = true;
        batch.add(queue.remove());
      }
    }
    return batch;
  }

  /** How long it may be until a commit can begin. */
  private synchronized long patience() {
    return PATIENCE_NANOS - (underWay < lanes ? System.nanoTime() - lastBegun : 0);
  }

  private void lead(List<Pending<?>> batch) {
    try {
      commit(batch);
    } finally {
      Stream.concat(finish().stream(), batch.stream())
          .forEach(each -> LockSupport.unpark(each.caller));
    }
  }

  /** Frees a lane, and tells who is next. */
  private synchronized Optional<Pending<?>> finish() {
    underWay--;
    return Optional.ofNullable(queue.peek());
  }

  /** One work's refusal is not the others': they are then tried one by one. */
  private void commit(List<Pending<?>> batch) {
    try {
      transaction
          .apply(tables -> batch.stream().map(each -> each.run(tables)).toList())
          .forEach(Runnable::run);
    } catch (RuntimeException | Error e) {
      if (batch.size() == 1 || e instanceof StoreException) {
        batch.forEach(each -> each.outcome.completeExceptionally(e));
      } else {
        batch.forEach(each -> commit(List.of(each)));
      }
    }
  }
}
