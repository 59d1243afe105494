package dev.precedent.server;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * Bounds the threads that requests may block, so that the others are always free for the network
 * and for the health checks. Work runs on the calling thread if there is room, and else waits
 * without one.
 */
final class WorkQueue implements Executor {
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
  private final Semaphore threads;
  private final Executor pool;

  WorkQueue(int threads, Executor pool) {
    this.threads = new Semaphore(threads);
    this.pool = pool;
  }

  @Override
  public void execute(Runnable work) {
    if (waiting.isEmpty() && threads.tryAcquire()) {
      run(work);
    } else {
      waiting.add(work);
      startNext();
    }
  }

  private void run(Runnable work) {
    try {
      work.run();
    } finally {
      threads.release();
      startNext();
    }
  }

  private void startNext() {
    while (!waiting.isEmpty() && threads.tryAcquire()) {
      Runnable next = waiting.poll();
      if (next == null) {
        threads.release();
      } else {
        pool.execute(() -> run(next));
      }
    }
  }
}
