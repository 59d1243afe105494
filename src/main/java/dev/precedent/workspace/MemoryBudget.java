package dev.precedent.workspace;

import dev.precedent.model.InputException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The part of the heap that long work may take, so that it never leaves a server without memory.
 */
public final class MemoryBudget {
  private static final int MEGABYTES = (int) (Runtime.getRuntime().maxMemory() * 0.7 / (1 << 20));
  private static final AtomicLong TAKEN = new AtomicLong();

  private MemoryBudget() {}

  /** Does work that needs about so many bytes, or refuses it at once. */
  public static <T> T within(long bytes, String what, Supplier<T> work) {
    long needed = bytes >> 20;
    try {
      if (TAKEN.addAndGet(needed) > MEGABYTES && needed > 0) {
        throw new InputException(
            InputException.Kind.CONFLICT,
            "%s needs about %d MB, and long work may take %d MB of this process. %s"
                .formatted(
                    what,
                    needed,
                    MEGABYTES,
                    needed > MEGABYTES
                        ? "Run it where Java has more memory, as with JAVA_OPTS=-Xmx"
                            + (needed * 2 / 1024 + 1)
                            + "g."
                        : "Try again when the other work has ended."));
      }
      return work.get();
    } finally {
      TAKEN.addAndGet(-needed);
    }
  }
}
