package dev.precedent.testing;

import static java.util.stream.Collectors.joining;

import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** A plant whose machines fail when their speed is above 5, and the problems that it sends. */
public final class Plant {
  public static final String YAML =
      """
      format: 1
      name: plant
      problem:
        speed: {type: number, range: [0, 10]}
        load: {type: number, range: [0, 10]}
        site: {type: category, values: [north, south], weight: 0}
      solution:
        state: {type: category, values: [ok, failed]}
      """;

  private static final Map<String, String> LEARNED = new HashMap<>();

  private final Random random = new Random(3);

  /** A domain that has learned from 300 cases, with some more lines in its {@code domain.yaml}. */
  public static synchronized Folder learned(Path path, String settings) {
    Random random = new Random(1);
    Folder folder =
        new Folder(path)
            .with("domain.yaml", YAML + settings)
            .with(
                "cases.csv",
                Stream.generate(() -> problem(random))
                    .limit(300)
                    .map(
                        each ->
                            "%s,%s,%s,%s"
                                .formatted(
                                    each.get("speed"),
                                    each.get("load"),
                                    each.get("site"),
                                    truth(each)))
                    .collect(joining("\n", "speed,load,site,state\n", "")));
    if (LEARNED.isEmpty()) {
      try (Reasoner reasoner = Reasoner.open(path, "jdbc:sqlite::memory:")) {
        reasoner.learn();
        LEARNED.putAll(Internals.knowledge(reasoner).measuredFiles());
      }
    }
    LEARNED.forEach(folder::with);
    return folder;
  }

  public static String truth(Map<String, ?> problem) {
    return (double) problem.get("speed") > 5 ? "failed" : "ok";
  }

  public static String inverted(Map<String, ?> problem) {
    return truth(problem).equals("ok") ? "failed" : "ok";
  }

  public Map<String, Object> next() {
    return problem(random);
  }

  /** Decides so many problems, and confirms for each what a law gives; null is no outcome. */
  public List<Decision> run(
      Reasoner reasoner, int count, Function<Map<String, Object>, String> law) {
    List<Decision> made = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Map<String, Object> problem = next();
      made.add(reasoner.solve(problem));
      String state = law.apply(problem);
      if (state != null) {
        reasoner.confirm(made.get(i).id(), Map.of("state", state));
      }
    }
    return made;
  }

  private static Map<String, Object> problem(Random random) {
    return Map.of(
        "speed",
        random.nextInt(1_000) / 100.0,
        "load",
        random.nextInt(1_000) / 100.0,
        "site",
        random.nextBoolean() ? "north" : "south");
  }
}
