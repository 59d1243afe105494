package dev.precedent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Year;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Prints the figures of a year's use. It runs only when it is named, as in {@code
 * -Dtest=YearBenchmark}.
 */
class YearBenchmark {
  private static final int SEEDS = Integer.getInteger("seeds", 3);

  @TempDir Path path;

  private Year play(String set, double mistakes) throws IOException {
    Year year = new Year(mistakes);
    for (int seed = 1; seed <= SEEDS; seed++) {
      Folder folder = new Folder(path.resolve(mistakes + "-" + seed));
      Path example = Path.of("examples", set);
      year.play(
          Files.exists(example) ? folder.copyOf(example) : folder,
          Files.exists(example)
              ? example.resolve("cases.csv")
              : Needs.data(set + "/" + set + ".csv"),
          seed);
    }
    return year;
  }

  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  @ParameterizedTest
  @ValueSource(strings = {"pump-faults", "heart-c", "soybean", "concrete"})
  void aYear(String set) throws IOException {
    Year year = play(set, 0);
    Year slipping = play(set, 0.05);
    Function<IntToDoubleFunction, String> byQuarter =
        figure ->
            IntStream.range(0, 4)
                .mapToObj(quarter -> "%.1f".formatted(100 * figure.applyAsDouble(quarter)))
                .collect(joining(", "));
    System.out.printf(
        "| %s | %s | %s | %.1f, %.1f | %.1f | %d of %d |%n",
        set,
        byQuarter.apply(year::load),
        byQuarter.apply(quarter -> year.error(quarter, quarter + 1)),
        100 * year.error(0, 4),
        100 * slipping.error(0, 4),
        100.0 * year.nearby[1] / year.nearby[0],
        year.edits[1],
        year.edits[0]);
    assertThat(year.edits[1]).isEqualTo(year.edits[0]);
  }
}
