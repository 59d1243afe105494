package dev.precedent.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.precedent.model.PrecedentException;
import dev.precedent.model.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Whether one domain can answer. One check runs at a time, and those who ask meanwhile share it. A
 * check that is slow, as behind a long write, does not hold them up: they get the last one's
 * result.
 */
final class ReadinessProbe {
  static final String READY = "ready";

  /** Between two checks, so that asking often puts no load on the store. */
  private static final long PAUSE_MILLIS = 100;

  /** Long enough for a connection to a store that is away to fail. */
  private static final long READ_MILLIS = 4_000;

  /** Short, since a write may have to wait its turn. */
  private static final long WRITE_MILLIS = 500;

  /** A check that takes longer is itself the sign of a fault. */
  private static final long STUCK_MILLIS = 20_000;

  private final Runnable readable;
  private final Runnable writable;
  private final Executor executor;
  private CompletableFuture<String> check = CompletableFuture.completedFuture("starting");
  private CompletableFuture<String> answer = check;
  private volatile String last = "starting";
  private long begun = now() - PAUSE_MILLIS;

  /** Each of the two tests throws if it fails. */
  ReadinessProbe(Runnable readable, Runnable writable, Executor executor) {
    this.readable = readable;
    this.writable = writable;
    this.executor = executor;
  }

  synchronized CompletableFuture<String> state() {
    if (check.isDone()) {
      long pause = Math.max(0, begun + PAUSE_MILLIS - now());
      CompletableFuture<String> next = new CompletableFuture<>();
      begun = now() + pause;
      answer = next.completeOnTimeout(last, READ_MILLIS, MILLISECONDS);
      check =
          CompletableFuture.supplyAsync(
              () -> last = examine(next),
              CompletableFuture.delayedExecutor(pause, MILLISECONDS, executor));
      var unused = check.thenAccept(next::complete);
    }
    return now() - begun > STUCK_MILLIS
        ? CompletableFuture.completedFuture("store not responding")
        : answer;
  }

  private String examine(CompletableFuture<String> awaited) {
    String ifStoreFails = "store unreachable";
    try {
      readable.run();
      var unused = awaited.completeOnTimeout(last, WRITE_MILLIS, MILLISECONDS);
      ifStoreFails = "store not writable";
      writable.run();
      return READY;
    } catch (StoreException e) {
      return ifStoreFails;
    } catch (RuntimeException | VirtualMachineError e) {
      return e instanceof PrecedentException ? "knowledge unusable" : "failing";
    }
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }
}
