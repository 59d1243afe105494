package dev.precedent.testing;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Case;
import dev.precedent.model.Graph;
import dev.precedent.model.Json;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small generated pictures, curves and graphs. */
public final class Samples {
  /** A domain with one attribute of each of these types, and a number. */
  public static final String DOMAIN =
      """
      format: 1
      name: mixed
      problem:
        note:      {type: text}
        trace:     {type: series, range: [-2, 2], measure: {dtw: 0.2}}
        embedding: {type: vector, length: 3}
        piping:    {type: graph}
        photo:     {type: image}
        hours:     {type: number, range: [0, 100]}
      solution:
        fault: {type: category, values: [leak, wear]}
      """;

  public static final List<String> WORDS =
      List.of(
          "seal",
          "leaking",
          "leaks",
          "bearing",
          "noisy",
          "worn",
          "not",
          "hot",
          "oil",
          "shaft",
          "dripping",
          "grinding");

  private Samples() {}

  /** What is inside a shape is bright; its coordinates run from -1 to 1. */
  public static Picture picture(int side, BiPredicate<Double, Double> inside) {
    double[] greys = new double[side * side];
    Arrays.setAll(
        greys,
        at ->
            inside.test(2.0 * (at % side) / side - 1, 2.0 * Math.floorDiv(at, side) / side - 1)
                ? 0.9
                : 0.1);
    return Picture.of(new Raster(side, side, greys));
  }

  public static Picture disc(int side, double radius) {
    return picture(side, (x, y) -> Math.hypot(x, y) < radius);
  }

  public static Sequence wave(Random random, int length) {
    double phase = random.nextDouble(6);
    return new Sequence(
        IntStream.range(0, length)
            .mapToDouble(i -> Math.sin(phase + 6.0 * i / length) + random.nextGaussian() / 8)
            .toArray());
  }

  public static Graph graph(Random random, int nodes) {
    return new Graph(
        IntStream.range(0, nodes)
            .boxed()
            .collect(
                Collectors.toMap(Object::toString, i -> random.nextBoolean() ? "pump" : "valve")),
        IntStream.range(1, nodes)
            .mapToObj(
                i ->
                    new Graph.Edge(
                        "" + i, "" + random.nextInt(i), random.nextInt(4) == 0 ? "hose" : ""))
            .toList(),
        false);
  }

  public static String text(Random random) {
    return random
        .ints(random.nextInt(1, 7), 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(joining(" "));
  }

  /** A problem of {@link #DOMAIN}. */
  public static Map<String, Value> problem(Random random) {
    return Map.of(
        "note",
        new Value.Symbol(text(random)),
        "trace",
        wave(random, random.nextInt(4) == 0 ? 17 : 24),
        "embedding",
        new Sequence(random.doubles(3, -1, 1).toArray()),
        "piping",
        graph(random, random.nextInt(1, 7)),
        "photo",
        disc(8, random.nextDouble()),
        "hours",
        new Value.Real(random.nextInt(100)));
  }

  /** So many cases of {@link #DOMAIN}, whose fault is a leak where the note says so. */
  public static List<Case> cases(Random random, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              Values problem = new Values(problem(random));
              String fault =
                  problem.get("note").toString().matches(".*(leak|drip).*") ? "leak" : "wear";
              return new Case(
                  "c" + i, problem, new Values(Map.of("fault", new Value.Symbol(fault))));
            })
        .toList();
  }

  /** A folder of {@link #DOMAIN} with so many cases. */
  public static Folder folder(Path path, int cases) {
    return new Folder(path)
        .with("domain.yaml", DOMAIN)
        .with(
            "cases.jsonl",
            cases(new Random(1), cases).stream().map(Json::write).collect(joining("\n")));
  }
}
