package dev.precedent.testing;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Synthetic machines, which fail when speed times load is high. Nothing else bears on that. */
public final class Machines {
  public static final String YAML =
      """
      format: 1
      problem:
        speed: {type: number, range: [0, 10]}
        load: {type: number, range: [0, 10]}
        rpm: {type: number, range: [0, 600], weight: 0}
        age: {type: number, range: [0, 10]}
        dust: {type: number, range: [0, 10]}
        paint: {type: category, values: [red, "no", "1", "a: b"]}
        spare: {type: boolean}
      solution:
        state: {type: category, values: [ok, failed]}
      """;

  /** A solution of one number, where speed and load have a straight effect. */
  public static final String WEAR = YAML.replaceAll("state: .*", "wear: {type: number}");

  private Machines() {}

  public static Folder failing(Path path, int count) {
    return of(path, YAML, count, (speed, load) -> speed * load > 25 ? "failed" : "ok");
  }

  public static Folder wearing(Path path, int count) {
    return of(path, WEAR, count, (speed, load) -> 3 * speed + 5 * load);
  }

  public static Folder of(
      Path path, String yaml, int count, BiFunction<Double, Double, Object> solution) {
    Random random = new Random(7);
    StringBuilder csv =
        new StringBuilder(
            "speed,load,rpm,age,dust,paint,spare," + (yaml.contains("wear:") ? "wear" : "state"));
    for (int i = 0; i < count; i++) {
      double[] x = random.ints(4, 1, 100).mapToDouble(tenths -> tenths / 10.0).toArray();
      csv.append(
          Stream.of(
                  x[0],
                  x[1],
                  Math.round(60 * x[0]),
                  x[2],
                  x[3],
                  List.of("red", "no", "1", "a: b").get(random.nextInt(4)),
                  random.nextBoolean(),
                  solution.apply(x[0], x[1]))
              .map(Object::toString)
              .collect(joining(",", "\n", "")));
    }
    return new Folder(path).with("domain.yaml", yaml).with("cases.csv", csv.toString());
  }

  /** A whole problem. */
  public static Map<String, Object> problem(double speed, double load) {
    return Map.of("speed", speed, "load", load, "age", 5, "dust", 5, "paint", "red", "spare", true);
  }
}
