package dev.precedent.bench;

import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Graph;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated domain that grows in one respect.
 *
 * @param name it says what grows
 * @param least how many of those the small one has
 * @param features those that the map times on it; empty for all
 */
record Workload(String name, int least, List<String> features, IntFunction<Shape> shape) {
  private static final List<String> CORE =
      List.of("import", "first", "retrieve", "solve", "learn", "health");
  private static final List<String> TABLES =
      List.of("init", "import", "first", "retrieve", "solve", "learn", "evaluate", "health");
  private static final int CLASSES = 4;

  static final List<Workload> ALL =
      List.of(
          new Workload("cases", 1_000, List.of(), size -> table(size, 12, 8)),
          new Workload("attributes", 5, TABLES, size -> table(2_000, size, 8)),
          new Workload("values", 500, TABLES, size -> table(2 * size, 6, size)),
          new Workload(
              "rules", 10, List.of("import", "check", "solve", "explain"), Workload::rules),
          of("texts", 1_000, "text", Workload::note),
          of(
              "sets",
              1_000,
              "set, open: true",
              (random, label) -> Value.Items.of(words(random, label, 5), false)),
          of("vectors", 500, "vector, length: 128", Workload::vector),
          of("series", 200, "series, range: [-9, 9], measure: {dtw: 0.1}", Workload::wave),
          of("graphs", 50, "graph", Workload::graph),
          of("pictures", 100, "image", Workload::picture));

  /**
   * One size of it.
   *
   * @param problem draws one of some class
   */
  record Shape(
      int cases,
      Map<String, String> types,
      String rules,
      BiFunction<Random, Integer, Map<String, Value>> problem) {
    Case draw(Random random, int number) {
      int label = random.nextInt(CLASSES);
      return new Case(
          "c" + number,
          new Values(problem.apply(random, label)),
          new Values(
              Map.of("fault", new Value.Symbol("f" + (random.nextInt(20) == 0 ? 0 : label)))));
    }

    /** Writes a domain's folder without cases, and gives a file of them beside it. */
    Path write(Path folder) throws IOException {
      String yaml =
          types.entrySet().stream()
              .map(each -> "  %s: {type: %s}\n".formatted(each.getKey(), each.getValue()))
              .collect(
                  Collectors.joining(
                      "",
                      "format: 1\nname: d\nproblem:\n",
                      "solution: {fault: {type: category, values: [f0, f1, f2, f3]}}\n"));
      Files.createDirectories(folder.resolve("rules"));
      Files.writeString(folder.resolve(Domain.FILE), yaml);
      if (!rules.isEmpty()) {
        Files.writeString(folder.resolve("rules/own.drl"), rules);
      }
      ExportFormat format = types.size() > 1 ? ExportFormat.CSV : ExportFormat.JSONL;
      Path file = folder.resolveSibling("all." + format.name().toLowerCase(Locale.ROOT));
      Random random = new Random(1);
      try (Writer out = Files.newBufferedWriter(file)) {
        IntStream.range(0, cases)
            .mapToObj(number -> draw(random, number))
            .forEach(CaseWriter.of(format, Domain.parse(yaml, "d"), out));
      }
      return file;
    }
  }

  private static Workload of(
      String name, int least, String type, BiFunction<Random, Integer, Value> value) {
    return new Workload(
        name,
        least,
        CORE,
        size ->
            new Shape(
                size,
                Map.of("x", type),
                "",
                (random, label) -> Map.of("x", value.apply(random, label))));
  }

  /** Numbers, of which every third follows the class, and a category of so many values. */
  private static Shape table(int cases, int numbers, int values) {
    Map<String, String> types = new LinkedHashMap<>();
    IntStream.range(0, numbers).forEach(i -> types.put("n" + i, "number, range: [-5, 10]"));
    types.put(
        "part", "category, values: " + IntStream.range(0, values).mapToObj(i -> "p" + i).toList());
    return new Shape(
        cases,
        types,
        "",
        (random, label) -> {
          Map<String, Value> problem = new LinkedHashMap<>();
          for (int i = 0; i < numbers; i++) {
            double centre = i % 3 == 0 ? 1.5 * ((label + i) % CLASSES) : 0;
            problem.put(
                "n" + i, new Value.Real(Math.rint(100 * (centre + random.nextGaussian())) / 100));
          }
          problem.put("part", new Value.Symbol("p" + random.nextInt(values)));
          return problem;
        });
  }

  private static Shape rules(int count) {
    Shape plain = table(1_000, 12, 8);
    return new Shape(
        plain.cases,
        plain.types,
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    "rule R%d ruleflow-group \"revise\" when Problem( n%d > %s, part == \"p%d\" ) then insert( new Review( \"R%1$d\" ) ); end\n"
                        .formatted(i, i % 12, 6 + i / 1000.0, i % 8))
            .collect(Collectors.joining()),
        plain.problem);
  }

  /** From 20,000 made-up words, of which the common ones are much commoner. */
  private static Stream<String> words(Random random, int label, int count) {
    return IntStream.range(0, count)
        .map(i -> (int) Math.pow(20_000, random.nextDouble()) + (i % 4 == 0 ? 97 * label : 0))
        .mapToObj(word -> "w" + Integer.toString((word * 7919) % 1_000_003, Character.MAX_RADIX));
  }

  private static Value note(Random random, int label) {
    return new Value.Symbol(
        words(random, label, 8 + random.nextInt(16)).collect(Collectors.joining(" ")));
  }

  private static Value vector(Random random, int label) {
    Random centre = new Random(31L * label + 1_000L * random.nextInt(25));
    return new Sequence(
        DoubleStream.generate(
                () -> Math.rint(1e4 * (centre.nextGaussian() + random.nextGaussian() / 2)) / 1e4)
            .limit(128)
            .toArray());
  }

  private static Value wave(Random random, int label) {
    double phase = random.nextDouble();
    return new Sequence(
        IntStream.range(0, 96)
            .mapToDouble(
                i ->
                    Math.rint(
                            300 * Math.sin(phase + (label + 1) * i / 15.0)
                                + 50 * random.nextGaussian())
                        / 100)
            .toArray());
  }

  private static Value graph(Random random, int label) {
    Map<String, String> nodes = new LinkedHashMap<>();
    IntStream.range(0, 10).forEach(i -> nodes.put("n" + i, "kind" + (label + random.nextInt(3))));
    return new Graph(
        nodes,
        IntStream.range(1, 10)
            .mapToObj(i -> new Graph.Edge("n" + random.nextInt(i), "n" + i, ""))
            .toList(),
        false);
  }

  /** Noise keeps its file at about 50 KB. */
  private static Value picture(Random random, int label) {
    int side = 240;
    double[] greys = new double[side * side];
    Arrays.setAll(
        greys,
        at -> 0.4 + 0.2 * Math.sin((label + 1) * (at % side) / 20.0) + 0.3 * random.nextDouble());
    return Picture.of(new Raster(side, side, greys));
  }
}
