package dev.precedent.retrieval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Textbook distances: with ranges of 10, distance = (1 - similarity) * 10 * sqrt(attributes). */
class NearestNeighbourTest {
  private static final String BLOCKS =
      "width,height\n"
          + "Blue,0.5,2\n"
          + "Red,0.5,0.5\n"
          + "Black,1,1.5\n"
          + "Green,1.5,1.5\n"
          + "Orange,1.5,0.5\n"
          + "Purple,2,1";
  private static final String ROUTES =
      "x1,y1,x2,y2\nA,0,6,7,9\nB,1,8,9,8\nC,3,8,8,2\nD,4,8,4,1\nE,8,3,2,1\nF,8,2,9,0";

  @TempDir Path path;

  @Test
  void blocksLieAtTheirEuclideanDistances() {
    assertThat(distances(BLOCKS, Map.of("width", 0.8, "height", 0.8)))
        .containsExactly(
            "Red 0.4243",
            "Black 0.7280",
            "Orange 0.7616",
            "Green 0.9899",
            "Purple 1.2166",
            "Blue 1.2369");
    assertThat(distances(BLOCKS, Map.of("width", 1.1, "height", 1.6)))
        .containsExactly(
            "Black 0.1414",
            "Green 0.4123",
            "Blue 0.7211",
            "Purple 1.0817",
            "Orange 1.1705",
            "Red 1.2530");
  }

  @Test
  void routesLieAtTheirEuclideanDistances() {
    assertThat(distances(ROUTES, Map.of("x1", 1, "y1", 7, "x2", 1, "y2", 1)))
        .containsExactly("D 4.3589", "C 7.4162", "E 8.1240", "A 10.0995", "B 10.6771", "F 11.7898");
  }

  @Test
  void aPartialQueryIsComparedOnlyOnWhatItGives() {
    assertThat(distances(ROUTES, Map.of("x1", 1, "y1", 7))).startsWith("B 1.0000");
    assertThat(distances(ROUTES, Map.of("x2", 1, "y2", 1))).startsWith("E 1.0000");
  }

  private List<String> distances(String table, Map<String, ?> query) {
    String header = table.lines().findFirst().orElseThrow();
    String attributes =
        Stream.of(header.split(",", -1))
            .map(name -> "  " + name + ": {type: number, range: [0, 10]}\n")
            .collect(joining());
    return new Folder(path)
            .with(
                "domain.yaml",
                "format: 1\nproblem:\n"
                    + attributes
                    + "solution: {ok: {type: boolean}}\nretrieval: {aggregate: {minkowski: 2}}")
            .with(
                "cases.csv",
                "id,"
                    + header
                    + ",ok\n"
                    + table.lines().skip(1).map(line -> line + ",yes\n").collect(joining()))
            .use(reasoner -> reasoner.retrieve(query, 6))
            .stream()
            .map(
                p ->
                    String.format(
                        Locale.ROOT,
                        "%s %.4f",
                        p.id(),
                        (1 - p.similarity()) * 10 * Math.sqrt(query.size())))
            .toList();
  }
}
