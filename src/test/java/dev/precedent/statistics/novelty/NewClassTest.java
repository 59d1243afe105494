package dev.precedent.statistics.novelty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Decision;
import dev.precedent.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A class of real data that learning never saw, after four of its problems are named. */
class NewClassTest {
  private static final String HIDDEN = "lichen_planus";

  @Test
  void nearlyAllOfItsNextProblemsGetItAndMostAreNotNovel(@TempDir Path path) throws IOException {
    List<String> lines = Files.readAllLines(Needs.data("dermatology/dermatology.csv"));
    List<String> header = List.of(lines.get(0).split(",", -1));
    Reasoner.init(
        path.resolve("skin"),
        InitOptions.of(
            Files.write(
                path.resolve("seen.csv"),
                lines.stream().filter(line -> !line.endsWith(HIDDEN)).toList()),
            "diagnosis"));
    List<Map<String, String>> problems =
        lines.stream()
            .filter(line -> line.endsWith(HIDDEN))
            .map(line -> line.split(",", -1))
            .map(
                cells ->
                    IntStream.range(0, cells.length - 1)
                        .boxed()
                        .collect(Collectors.toMap(header::get, i -> cells[i])))
            .toList();
    try (Reasoner reasoner = Reasoner.open(path.resolve("skin"))) {
      reasoner.learn();
      reasoner
          .novelties()
          .name(problems.stream().limit(4).map(each -> reasoner.solve(each).id()).toList(), HIDDEN);

      List<Decision> next = problems.stream().skip(4).limit(40).map(reasoner::dryRun).toList();
      assertThat(
              next.stream()
                  .filter(each -> each.candidates().get(0).solution().toString().endsWith(HIDDEN))
                  .count())
          .isGreaterThan(34);
      assertThat(next.stream().filter(each -> each.unusual().isEmpty()).count()).isGreaterThan(20);
    }
  }
}
