package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Page;
import dev.precedent.model.Status;
import dev.precedent.renewal.Renewal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.classifiers.lazy.IBk;
import weka.core.Instances;

/**
 * Fifty years of daily weather, in order. Each domain learns from the first year, and each outcome
 * comes a week late.
 */
final class WeatherYears {
  private static final Path FILE = Path.of("../shared/data/drift/weather.csv");
  private static final int FIRST = 365;
  private static final int LATE = 7;

  private WeatherYears() {}

  static void print() throws Exception {
    List<String> lines = Files.readAllLines(FILE);
    List<String> names = List.of(lines.get(0).split(",", -1));
    List<Map<String, String>> days =
        lines.stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .map(
                cells ->
                    IntStream.range(0, cells.length)
                        .boxed()
                        .collect(Collectors.toMap(names::get, i -> cells[i])))
            .toList();
    for (boolean renews : List.of(false, true)) {
      try (Scratch scratch = new Scratch()) {
        Path folder = scratch.path.resolve("weather");
        Reasoner.init(
            folder,
            InitOptions.of(
                Files.write(scratch.path.resolve("first.csv"), lines.subList(0, FIRST + 1)),
                "target"));
        Files.writeString(
            folder.resolve(Domain.FILE),
            "\nmonitor: {renew: publish}\n",
            StandardOpenOption.APPEND);
        try (Reasoner reasoner = Reasoner.open(folder)) {
          reasoner.learn();
          play(reasoner, days, renews);
        }
      }
    }
    for (int window : List.of(365, 1_000, 5_000)) {
      slide(window);
    }
  }

  private static void play(Reasoner reasoner, List<Map<String, String>> days, boolean renews) {
    List<Decision> made = new ArrayList<>();
    int[] counts = new int[3];
    for (int day = FIRST; day < days.size(); day++) {
      if (renews && day >= FIRST + LATE) {
        reasoner.confirm(
            made.get(day - LATE - FIRST).id(),
            Map.of("target", days.get(day - LATE).get("target")));
      }
      Map<String, String> problem = new HashMap<>(days.get(day));
      String truth = problem.remove("target");
      Decision decision = renews ? reasoner.solve(problem) : reasoner.dryRun(problem);
      made.add(decision);
      boolean right =
          decision.candidates().stream()
              .limit(1)
              .anyMatch(first -> first.solution().get("target").toString().equals(truth));
      counts[0] += right ? 1 : 0;
      counts[1] += decision.status() == Status.SOLVED ? 1 : 0;
      counts[2] += decision.status() == Status.SOLVED && !right ? 1 : 0;
    }
    Patterns.print(
        "| %s | %.1f | %.1f | %.1f | %d alarms; renewals %s |",
        renews ? "Renewal on" : "Frozen",
        100.0 * counts[0] / made.size(),
        100.0 * counts[1] / made.size(),
        100.0 * counts[2] / Math.max(1, counts[1]),
        reasoner.events().after(0, Page.MOST, List.of("alarm.raised")).items().size(),
        reasoner.renewals().list().stream()
            .collect(Collectors.groupingBy(Renewal::status, Collectors.counting())));
  }

  /** Weka's 15 nearest neighbours among the latest days. */
  private static void slide(int window) throws Exception {
    Instances data = LearningTime.classified(FILE);
    IBk neighbours = new IBk(15);
    neighbours.setWindowSize(window);
    neighbours.buildClassifier(new Instances(data, 0, FIRST));
    int right = 0;
    for (int day = FIRST; day < data.size(); day++) {
      if (day >= FIRST + LATE) {
        neighbours.updateClassifier(data.get(day - LATE));
      }
      right += neighbours.classifyInstance(data.get(day)) == data.get(day).classValue() ? 1 : 0;
    }
    Patterns.print("| A window of %d days | %.1f |", window, 100.0 * right / (data.size() - FIRST));
  }
}
