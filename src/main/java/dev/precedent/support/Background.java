package dev.precedent.support;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** A value that another thread computes meanwhile. Its failure is thrown to whoever asks for it. */
public final class Background<T> implements Supplier<T> {
  private final CompletableFuture<T> future;

  private Background(CompletableFuture<T> future) {
    this.future = future;
  }

  public static <T> Background<T> start(Supplier<T> work) {
    LoggerFactory.getILoggerFactory(); // SLF4J prints warnings if two threads set it up at once
    return new Background<>(
        CompletableFuture.supplyAsync(
            work,
            task -> {
              Thread thread = new Thread(task, "precedent-background");
              thread.setDaemon(true);
              thread.start();
            }));
  }

  @Override
  public T get() {
    return await(future);
  }

  /** Waits for so long at most, and tells whether the work has ended, in whichever way. */
  public boolean awaitEnd(long millis) {
    return future
        .handle((result, failure) -> true)
        .completeOnTimeout(false, millis, TimeUnit.MILLISECONDS)
        .join();
  }

  /** Waits for a result, and throws its failure as it was thrown. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
