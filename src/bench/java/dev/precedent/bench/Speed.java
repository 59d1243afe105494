package dev.precedent.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Runs the scenarios that a pattern finds, and prints the tables of docs/performance.md. */
public final class Speed {
  private static final List<List<String>> PAIRS =
      List.of(
          List.of("index uniform 1000000", "smile uniform 1000000"),
          List.of("index clustered 1000000", "smile clustered 1000000"),
          List.of("index uniform 1000000", "index sigmoid 1000000"),
          List.of("index uniform 1000000", "index filtered 1000000"),
          List.of("index uniform 100000", "jcolibri uniform 100000"),
          List.of("index unknown 1000000", "scan unknown 1000000"),
          List.of("index half 1000000", "scan half 1000000"),
          List.of("index uniform 300", "scan uniform 300"),
          List.of("index uniform 20", "scan uniform 20"),
          List.of("empty process", "solve heart-c"));

  private Speed() {}

  public static void main(String[] args) throws Exception {
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    Map<String, Double> millis = new HashMap<>();
    for (Class<?> benchmark : List.of(Retrieval.class, Solving.class)) {
      for (String scenario :
          Stream.of(benchmark.getField("scenario").getAnnotation(Param.class).value())
              .filter(wanted)
              .toList()) {
        Statistics times = run(benchmark, scenario).getPrimaryResult().getStatistics();
        millis.put(scenario, times.getPercentile(50));
        System.out.printf(
            Locale.ROOT,
            "%-26s %9.4f ms (%.4f to %.4f)%n",
            scenario,
            times.getPercentile(50),
            times.getMin(),
            times.getMax());
      }
    }
    System.out.println("\n| First | ms | Second | ms | Ratio |\n|---|---|---|---|---|");
    for (List<String> pair : PAIRS) {
      if (millis.keySet().containsAll(pair)) {
        double first = millis.get(pair.get(0));
        double second = millis.get(pair.get(1));
        System.out.printf(
            Locale.ROOT,
            "| %s | %.3f | %s | %.3f | %.1f |%n",
            pair.get(0),
            first,
            pair.get(1),
            second,
            second / first);
      }
    }
  }

  private static RunResult run(Class<?> benchmark, String scenario) throws Exception {
    return new Runner(
            new OptionsBuilder()
                .include(benchmark.getName())
                .param("scenario", scenario)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MILLISECONDS)
                .forks(1)
                .jvmArgs(
                    "-Xms3g",
                    "-Xmx3g",
                    "-XX:+UseG1GC",
                    "-Dorg.slf4j.simpleLogger.defaultLogLevel=off")
                .warmupIterations(benchmark == Solving.class ? 30 : 5)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(9)
                .measurementTime(TimeValue.seconds(1))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }
}
