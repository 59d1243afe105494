package dev.precedent.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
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

  /** One of the small files that were reported as misread. */
  public static Path report(String name) {
    return data("../reports/files/" + name);
  }

  /** The URL of an empty schema in the PostgreSQL server that {@code .ci/postgres} starts. */
  public static String postgres() {
    String url = System.getenv("PRECEDENT_TEST_DB");
    require(url != null, "PostgreSQL in PRECEDENT_TEST_DB; see .ci/postgres");
    return url + "&currentSchema=test_" + UUID.randomUUID().toString().replace("-", "");
  }

  /** A file of the packages that {@code .ci/npm} installs. */
  public static Path npm(String name) {
    String cache =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");
    Path file = Path.of(cache, "precedent/npm/node_modules", name);
    require(Files.exists(file), name + "; see .ci/npm");
    return file;
  }

  /** A program on the PATH. */
  public static File program(String name) {
    Optional<File> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH"))
            .map(folder -> new File(folder, name))
            .filter(File::canExecute)
            .findFirst();
    require(found.isPresent(), name + " on the PATH");
    return found.orElseThrow();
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
