package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Year;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The short form of {@link YearBenchmark}. */
class YearTest {
  @TempDir Path path;

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void aYearOfUseKeepsTheErrorLimitAndEveryEdit() throws IOException {
    // One quarter of one year has too few problems to show how the load moves.
    Year year = new Year(0.05);
    for (int seed = 1; seed <= 2; seed++) {
      year.play(new Folder(path.resolve("year " + seed)), Needs.data("soybean/soybean.csv"), seed);
    }

    assertThat(year.error(0, 4)).isLessThanOrEqualTo(0.05);
    assertThat(year.load(3)).isLessThan(year.load(0));
    assertThat(year.nearby[1]).isPositive().isGreaterThanOrEqualTo(year.nearby[0] * 95 / 100);
    assertThat(year.edits[1]).isPositive().isEqualTo(year.edits[0]);
  }
}
