package dev.precedent.junit;

import dev.precedent.Authoring;
import dev.precedent.authoring.TestReport;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;

/**
 * A domain's scenarios as JUnit tests.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> scenarios() {
 *   return Scenarios.in(Path.of("pumps"));
 * }
 * }</pre>
 */
public final class Scenarios {
  private Scenarios() {}

  /**
   * Runs the scenarios of the domain in a folder, and gives a test for each. A mistake in the
   * knowledge is one failing test, and so is a folder without any scenario.
   */
  public static Stream<DynamicTest> in(Path folder) {
    List<TestReport.Result> results = Authoring.in(folder).test().scenarios();
    if (results.isEmpty()) {
      return Stream.of(
          DynamicTest.dynamicTest(
              "scenarios", () -> Assertions.fail(folder.resolve("tests") + " holds no scenario.")));
    }
    return results.stream()
        .map(
            result ->
                DynamicTest.dynamicTest(
                    result.name(),
                    URI.create(folder.resolve(result.file()).toUri() + "?line=" + result.line()),
                    () -> {
                      if (!result.passed()) {
                        Assertions.fail(result.failure());
                      }
                    }));
  }
}
