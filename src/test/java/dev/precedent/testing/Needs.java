package dev.precedent.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/**
 * What a suite needs from outside the checkout. Without it the suite is skipped; in CI it fails.
 */
public final class Needs {
  private Needs() {}

  /** A file among the public data sets beside the checkout. */
  public static Path data(String name) {
    Path file = Path.of("..", "shared", "data", name).toAbsolutePath().normalize();
    require(Files.exists(file), "the public data in ../shared/data");
    return file;
  }

  public static void require(boolean present, String what) {
    if (!present) {
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError("CI needs " + what);
      }
      System.err.println("SKIPPED: a test needs " + what);
      Assumptions.abort("needs " + what);
    }
  }
}
