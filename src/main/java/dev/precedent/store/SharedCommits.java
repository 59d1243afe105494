package dev.precedent.store;

import dev.precedent.model.StoreException;
import dev.precedent.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lets the writes that queue up during one commit share the next. Each caller returns only once its
 * own work is on disk.
 */
final class SharedCommits {
  private final Store store;
  private final Queue<Pending<?>> queue = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean led = new AtomicBoolean();

  private static final class Pending<T> {
    final Function<Tables, T> work;
    final Thread caller = Thread.currentThread();
    final CompletableFuture<T> outcome = new CompletableFuture<>();

    Pending(Function<Tables, T> work) {
      this.work = work;
    }

    /** Does the work, and gives what tells its caller the result after the commit. */
    Runnable run(Tables tables) {
      T result = work.apply(tables);
      return () -> outcome.complete(result);
    }
  }

  SharedCommits(Store store) {
    this.store = store;
  }

  <T> T write(Function<Tables, T> work) {
    Pending<T> own = new Pending<>(work);
    queue.add(own);
    boolean interrupted = false;
    while (!own.outcome.isDone()) {
      if (led.compareAndSet(false, true)) {
        lead();
      } else {
        LockSupport.park();
        interrupted |= Thread.interrupted();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return Background.await(own.outcome);
  }

  private void lead() {
    List<Pending<?>> batch = new ArrayList<>();
    try {
      for (Pending<?> next = queue.poll(); next != null; next = queue.poll()) {
        batch.add(next);
      }
      commit(batch);
    } finally {
      led.set(false);
      Stream.concat(Stream.ofNullable(queue.peek()), batch.stream())
          .forEach(each -> LockSupport.unpark(each.caller));
    }
  }

  /** One work's refusal is not the others': they are then tried one by one. */
  private void commit(List<Pending<?>> batch) {
    try {
      if (!batch.isEmpty()) {
        store
            .write(tables -> batch.stream().map(each -> each.run(tables)).toList())
            .forEach(Runnable::run);
      }
    } catch (RuntimeException | Error e) {
      if (batch.size() == 1 || e instanceof StoreException) {
        batch.forEach(each -> each.outcome.completeExceptionally(e));
      } else {
        batch.forEach(each -> commit(List.of(each)));
      }
    }
  }
}
