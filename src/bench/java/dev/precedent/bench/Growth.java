package dev.precedent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.model.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/**
 * The map: each feature through each door, on a small input and on ten and a hundred times that. A
 * pattern picks lines by their start, which is like "pictures retrieve api".
 */
public final class Growth {
  static final String QUERY = "query.jsonl";
  private static final List<String> DOORS = List.of("command", "library", "api", "workbench");
  private static final List<Integer> TIMES = List.of(1, 10, 100);

  private Growth() {}

  public static void main(String[] args) throws IOException {
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    System.out.println(
        "| Grows | Feature | Door | ms at 1x; 10x; 100x | Peak heap, MB | Growth of the time |");
    System.out.println("|---|---|---|---|---|---|");
    for (Workload workload : Workload.ALL) {
      Map<String, List<String>> plan = new LinkedHashMap<>();
      for (String door : DOORS) {
        plan.put(
            door,
            Feature.ALL.stream()
                .filter(
                    each ->
                        each.isAt(door)
                            && (workload.features().isEmpty()
                                || (workload.features().contains(each.name())
                                    && !door.equals("workbench"))))
                .map(Feature::name)
                .filter(name -> wanted.test(workload.name() + " " + name + " " + door))
                .toList());
      }
      plan.values().removeIf(List::isEmpty);
      Map<List<String>, List<String>> results = new LinkedHashMap<>();
      for (int times : plan.isEmpty() ? List.<Integer>of() : TIMES) {
        measure(workload.shape().apply(workload.least() * times), plan, results);
      }
      results.forEach((line, sizes) -> print(workload, line, sizes));
    }
  }

  private static void measure(
      Workload.Shape shape, Map<String, List<String>> plan, Map<List<String>, List<String>> results)
      throws IOException {
    try (Scratch scratch = new Scratch()) {
      Path blank = scratch.path.resolve("blank");
      Path cases = shape.write(blank);
      for (Map.Entry<String, List<String>> door : plan.entrySet()) {
        Path folder = Files.createDirectory(scratch.path.resolve(door.getKey())).resolve("d");
        PathUtils.copyDirectory(blank, folder);
        Files.writeString(
            folder.resolveSibling(QUERY), Json.write(shape.draw(new Random(2), 0).problem()));
        if (!door.getValue().contains("import")) {
          probe("library", folder, cases, List.of("import", "first"));
        }
        for (List<String> rest = door.getValue(); !rest.isEmpty(); ) {
          for (String result : probe(door.getKey(), folder, cases, rest)) {
            results
                .computeIfAbsent(List.of(rest.get(0), door.getKey()), any -> new ArrayList<>())
                .add(result);
            rest = rest.subList(1, rest.size());
          }
        }
      }
    }
  }

  /** The results of the first of some features, and of as many more as its JVM lives for. */
  static List<String> probe(String door, Path folder, Path cases, List<String> features)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path"),
                GrowthProbe.class.getName(),
                door,
                folder.toString(),
                cases.toString()));
    command.addAll(features);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<String> lines = process.inputReader(UTF_8).lines().toList();
    return lines.isEmpty() ? List.of("fails") : lines;
  }

  private static void print(Workload workload, List<String> line, List<String> sizes) {
    Function<Integer, List<Double>> column =
        place ->
            sizes.stream()
                .map(
                    each ->
                        Character.isDigit(each.charAt(0))
                            ? Double.parseDouble(each.split(" ", -1)[place])
                            : Double.NaN)
                .toList();
    List<Double> millis = column.apply(0);
    System.out.printf(
        "| %s, from %,d | %s | %s | %s | %s | %s |%n",
        workload.name(),
        workload.least(),
        line.get(0),
        line.get(1),
        IntStream.range(0, sizes.size())
            .mapToObj(i -> millis.get(i).isNaN() ? sizes.get(i) : figure(millis.get(i)))
            .collect(Collectors.joining("; ")),
        column.apply(1).stream().map(Growth::figure).collect(Collectors.joining("; ")),
        figure(millis.get(1) / millis.get(0)) + "; " + figure(millis.get(2) / millis.get(1)));
  }

  private static String figure(double number) {
    return Double.isNaN(number)
        ? "-"
        : String.format(Locale.ROOT, number < 1 ? "%.2f" : number < 10 ? "%.1f" : "%,.0f", number);
  }
}
