package dev.precedent.testing;

import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for what another thread or process does. The test's timeout ends a wait in vain. */
public final class Waiting {
  private Waiting() {}

  public static <T> T until(Supplier<T> look, Predicate<T> wanted) {
    T seen = look.get();
    while (!wanted.test(seen)) {
      try {
        Thread.sleep(25);
      } catch (InterruptedException e) {
        throw new AssertionError("still " + seen, e);
      }
      seen = look.get();
    }
    return seen;
  }
}
