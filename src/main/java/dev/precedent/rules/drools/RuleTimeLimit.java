package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs rules on another thread, so that their caller can give up on them. Java cannot stop a
 * thread, so every loop and function of a rule asks {@link #isPulled} as it goes.
 */
public final class RuleTimeLimit {
  private static final ExecutorService WORKERS = Executors.newCachedThreadPool(Worker::new);

  private final AtomicInteger runaways;
  private volatile long deadline;
  private volatile boolean pulled;
  private @Nullable Thread worker;

  private static final class Worker extends Thread {
    @Nullable RuleTimeLimit timeLimit;

    Worker(Runnable work) {
      super(work, "precedent-rules");
      setDaemon(true);
    }
  }

  /** Ends a rule that ran past its time; no {@code catch ( Exception e )} of its own holds it. */
  private static final class Pulled extends Error {}

  /** The work did not end in time. Its stack is where it then was. */
  static final class Overdue extends RuntimeException {}

  /** The count is of the threads that were given up on, and have not yet ended. */
  RuleTimeLimit(AtomicInteger runaways) {
    this.runaways = runaways;
  }

  /** For the compiled rules alone: false, or does not return. */
  public static boolean isPulled() {
    if (Thread.currentThread() instanceof Worker worker
        && worker.timeLimit != null
        && worker.timeLimit.pulled) {
      throw new Pulled();
    }
    return false;
  }

  /** Gives the work so long from now. */
  void allow(double seconds) {
    deadline = System.nanoTime() + (long) (seconds * 1e9);
  }

  /** Gives what the work gives or throws, or else throws {@link Overdue}. */
  <T> T run(Supplier<T> work) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Future<T> result = WORKERS.submit(() -> hold(work, loader));
    boolean interrupted = false;
    try {
      while (true) {
        try {
          // In slices, since a firing that begins brings the deadline nearer.
          return result.get(25, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          if (deadline - System.nanoTime() < 0) {
            pull();
          }
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Does nothing to work that has just ended, or not yet begun. */
  private synchronized void pull() {
    if (worker != null) {
      Overdue overdue = new Overdue();
      overdue.setStackTrace(worker.getStackTrace());
      pulled = true;
      runaways.incrementAndGet();
      worker.interrupt();
      throw overdue;
    }
  }

  private <T> T hold(Supplier<T> work, @Nullable ClassLoader loader) {
    Worker own = (Worker) Thread.currentThread();
    own.setContextClassLoader(loader);
    own.timeLimit = this;
    synchronized (this) {
      worker = own;
    }
    try {
      return work.get();
    } finally {
      own.timeLimit = null;
      synchronized (this) {
        worker = null;
        runaways.addAndGet(pulled ? -1 : 0);
      }
    }
  }
}
