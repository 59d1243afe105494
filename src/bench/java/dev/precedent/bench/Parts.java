package dev.precedent.bench;

import static java.util.stream.Collectors.joining;

import dev.precedent.Evaluated;
import dev.precedent.Reasoner;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Progress;
import dev.precedent.model.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How well and how fast sets, lists and texts are answered. It prints the tables of the manual. */
public final class Parts {
  private static final Path DATA = Path.of("../shared/data");
  private static final int CASES = 500;
  private static final int STEPS = 50;

  private Parts() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    try (Scratch scratch = new Scratch()) {
      for (String name :
          List.of(
              "labels/radiology.csv",
              "plans/media-players.jsonl",
              "plans/computer-hardware.jsonl",
              "text/aircraft-logbook.csv")) {
        if (wanted.test(name)) {
          evaluate(DATA.resolve(name), Files.createTempDirectory(scratch.path, "set"));
        }
      }
      if (wanted.test("speed")) {
        speed(scratch.path);
      }
    }
  }

  private static void evaluate(Path file, Path folder) {
    boolean text = file.startsWith(DATA.resolve("text"));
    Reasoner.init(
        folder,
        text
            ? InitOptions.of(file, "ACTION")
            : file.toString().endsWith(".csv")
                ? InitOptions.of(file, "codes")
                : InitOptions.of(file, "steps", "tools").withType("tools", "set"));
    try (Reasoner reasoner = Reasoner.open(folder)) {
      Folds folds =
          text
              ? Folds.byGroup("PROBLEM", 3)
              : Folds.read(Path.of(file.toString().replaceFirst("\\.\\w+$", ".folds.txt")));
      for (Evaluated what : List.of(Evaluated.AUTHORED, Evaluated.LEARNED)) {
        Evaluation result = reasoner.evaluate(folds, what, Progress.NONE);
        for (Evaluation.PartResult part : result.parts()) {
          System.out.printf(
              Locale.ROOT,
              "%s %s, %s: F1 %.3f, nearest case %.3f, exact %.3f; calibration error %.3f, %s%n",
              file.getFileName(),
              part.attribute(),
              what,
              part.f1(),
              part.nearest(),
              part.exact(),
              result.calibrationError(),
              result.unreviewed());
        }
      }
    }
  }

  /**
   * The same problems, answered with a class and with plans of which a tenth of the steps are each
   * case's own.
   */
  private static void speed(Path parent) throws IOException {
    List<Reasoner> domains = new ArrayList<>();
    for (String type : List.of("category, values: [a, b, c]", "list, open: true")) {
      Random random = new Random(1);
      Path folder = Files.createTempDirectory(parent, "speed");
      Files.writeString(
          folder.resolve("domain.yaml"),
          """
          format: 1
          problem:
            size: {type: number, range: [0, 1]}
            load: {type: number, range: [0, 1]}
            part: {type: category, values: [fan, belt, pump]}
          solution:
            work: {type: %s}
          retrieval: {k: 25}
          """
              .formatted(type));
      List<String> rows = new ArrayList<>(List.of("size,load,part,work"));
      for (int row = 0; row < CASES; row++) {
        int own = row;
        String part = List.of("fan", "belt", "pump").get(row % 3);
        String plan =
            IntStream.range(0, STEPS)
                .mapToObj(
                    step ->
                        step == STEPS / 2
                            ? "Replace the " + part
                            : "Loosen screw %d of the cover"
                                .formatted(
                                    random.nextInt(10) == 0 ? STEPS * (own + 1) + step : step))
                .collect(joining("; "));
        rows.add(
            "%s,%s,%s,%s"
                .formatted(
                    random.nextDouble(),
                    random.nextDouble(),
                    part,
                    type.startsWith("list") ? plan : "abc".substring(row % 3, row % 3 + 1)));
      }
      Files.write(folder.resolve("cases.csv"), rows);
      domains.add(Reasoner.openReady(folder));
    }
    Random random = new Random(2);
    double[][] millis =
        Rules.time(
            domains,
            Stream.generate(
                    () ->
                        Map.<String, Value>of(
                            "size",
                            new Value.Real(random.nextDouble()),
                            "load",
                            new Value.Real(random.nextDouble()),
                            "part",
                            new Value.Symbol("fan")))
                .limit(150)
                .toList());
    System.out.printf(
        Locale.ROOT,
        "Dry run with 25 precedents: %.3f ms for a class, %.3f for %d steps%n",
        Rules.median(millis[0]),
        Rules.median(millis[1]),
        STEPS);
    domains.forEach(Reasoner::close);
  }
}
