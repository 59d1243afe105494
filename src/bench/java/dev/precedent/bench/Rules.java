package dev.precedent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.Authoring;
import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What many rules cost, and what reloading them does. It prints the table of docs/performance.md.
 */
public final class Rules {
  private static final Path HEART = Path.of("../shared/data/heart-c/heart-c.csv");
  private static final List<String> PAINS =
      List.of("typ_angina", "asympt", "non_anginal", "atyp_angina");
  private static final int ROUNDS = 9;
  private static final int RELOADS = 200;

  private Rules() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    try (Scratch scratch = new Scratch()) {
      for (String kind :
          List.of("equality", "threshold", "band", "join", "computed", "precedent")) {
        if (wanted.test("solve " + kind)) {
          solve(scratch.path, kind);
        }
      }
      for (String test : List.of("code == $chol", "low <= $chol, high > $chol")) {
        if (wanted.test("reference")) {
          reference(scratch.path, test);
        }
      }
      if (wanted.test("watch")) {
        watch(domain(scratch.path, "band", 100));
      }
      if (wanted.test("reload")) {
        reload(domain(scratch.path, "join", 20));
      }
    }
  }

  /** The nth of so many rules. A problem matches a few of them, however many there are. */
  private static String rule(String kind, int n, int count) {
    double part = (double) n / count;
    String condition =
        switch (kind) {
          case "equality" ->
              "Problem( cp == \"%s\", chol == %d )".formatted(PAINS.get(n % 4), 120 + n / 4);
          case "threshold" -> "Problem( chol > %s )".formatted(400 + 1000 * part);
          case "band" ->
              "Problem( chol >= %s, chol < %s, age > 40 )"
                  .formatted(100 + 500 * part, 100 + 500 * part + 0.5);
          case "computed" ->
              "Problem( chol != null, age != null, chol + age == %d )".formatted(150 + n);
          case "precedent" -> "Precedent( problem.chol == %d )".formatted(200 + n);
          default ->
              "Problem( age == %d, $chol : chol ) Precedent( rank == 1, problem.chol >= $chol, problem.thalach == %d )"
                  .formatted(30 + n % 50, 140 + n / 50);
        };
    return "rule \"%s %d\" ruleflow-group \"revise\"%nwhen %s%nthen insert( new Review( \"Rule %2$d\" ) );%nend%n"
        .formatted(kind, n, condition);
  }

  private static Path domain(Path parent, String kind, int count) throws IOException {
    Path folder = Files.createTempDirectory(parent, kind);
    Reasoner.init(folder, InitOptions.of(HEART, "diagnosis"));
    Files.createDirectories(folder.resolve("rules"));
    Files.writeString(
        folder.resolve("rules/many.drl"),
        IntStream.range(0, count).mapToObj(n -> rule(kind, n, count)).collect(joining()));
    return folder;
  }

  /** Each problem finds one row, in a table of 10,000 and in a small one. */
  private static void reference(Path parent, String test) throws IOException {
    List<Reasoner> domains = new ArrayList<>();
    for (int rows : List.of(0, 600, 10_000)) {
      Path folder = domain(parent, "band", 0);
      if (rows > 0) {
        Files.createDirectories(folder.resolve("reference"));
        Files.writeString(
            folder.resolve("reference/prices.csv"),
            IntStream.range(0, rows)
                .mapToObj(row -> "%d,%1$d,%d,%d".formatted(row, row + 1, row % 97))
                .collect(joining("\n", "code,low,high,price\n", "")));
      }
      Files.writeString(
          folder.resolve("rules/many.drl"),
          "rule \"Price\" ruleflow-group \"revise\" when Problem( $chol : chol != null ) %s then insert( new Review( \"Priced\" ) ); end"
              .formatted(rows == 0 ? "" : "Prices( " + test + " )"));
      domains.add(Reasoner.openReady(folder));
    }
    double[][] millis =
        time(
            domains,
            domains.get(0).cases().list(0, 1000).stream()
                .map(each -> each.problem().known())
                .toList());
    System.out.printf(
        Locale.ROOT,
        "Dry run, %s: %.3f ms without a table, %.3f with 600 rows, %.3f with 10,000%n",
        test,
        median(millis[0]),
        median(millis[1]),
        median(millis[2]));
    domains.forEach(Reasoner::close);
  }

  /** The domains take turns, so that the machine's moods reach all. */
  static double[][] time(List<Reasoner> domains, List<Map<String, Value>> problems) {
    double[][] millis = new double[domains.size()][ROUNDS];
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      for (int side = 0; side < domains.size(); side++) {
        long start = System.nanoTime();
        for (int pass = 0; pass < 10; pass++) {
          problems.forEach(domains.get(side)::dryRun);
        }
        millis[side][Math.max(0, round)] = (System.nanoTime() - start) / 1e7 / problems.size();
      }
    }
    return millis;
  }

  private static void solve(Path parent, String kind) throws IOException {
    try (Reasoner few = Reasoner.openReady(domain(parent, kind, 10));
        Reasoner many = Reasoner.openReady(domain(parent, kind, 1000))) {
      List<Map<String, Value>> problems =
          few.cases().list(0, 1000).stream().map(each -> each.problem().known()).toList();
      double[][] millis = time(List.of(few, many), problems);
      System.out.printf(
          Locale.ROOT,
          "Dry run, %s: %.3f ms with 10 rules, %.3f with 1,000 (%.2f fire): %.1f times%n",
          kind,
          median(millis[0]),
          median(millis[1]),
          problems.stream()
              .mapToLong(
                  each ->
                      many.dryRun(each).rules().stream()
                          .filter(rule -> rule.name().startsWith(kind))
                          .count())
              .average()
              .orElseThrow(),
          median(millis[1]) / median(millis[0]));
    }
  }

  /** Through the launcher, from saving the file to reading the result. */
  private static void watch(Path folder) throws IOException, InterruptedException {
    double[] cold = new double[ROUNDS];
    for (int round = -1; round < ROUNDS; round++) {
      long start = System.nanoTime();
      if (new ProcessBuilder("./precedent", "check", folder.toString())
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start()
              .waitFor()
          != 0) {
        throw new IllegalStateException("check failed");
      }
      cold[Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
    }
    double[] warm = new double[ROUNDS];
    Process watch =
        new ProcessBuilder("./precedent", "check", folder.toString(), "--watch", "--json").start();
    try (BufferedReader results = watch.inputReader(UTF_8)) {
      results.readLine();
      for (int round = 0; round < ROUNDS; round++) {
        Thread.sleep(1000);
        long start = System.nanoTime();
        edit(folder, round);
        results.readLine();
        warm[round] = (System.nanoTime() - start) / 1e9;
      }
    } finally {
      watch.destroy();
    }
    System.out.printf(
        Locale.ROOT,
        "Check of 100 rules: %.2f s cold; in a watch %.2f s, the first time %.2f: %.2f of cold%n",
        median(cold),
        median(warm),
        warm[0],
        median(warm) / median(cold));
  }

  private static void reload(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("tests"));
    Files.writeString(
        folder.resolve("tests/a.yaml"),
        "problem: {age: 30, chol: 100, thalach: 140, cp: asympt}\nexpect: {notFired: join 19}");
    for (int round = 1; round <= RELOADS; round++) {
      edit(folder, round);
      Authoring.in(folder).test();
      if (round % 40 == 0) {
        System.out.printf(
            Locale.ROOT,
            "After %d reloads: heap %.1f MB, metaspace %.1f MB%n",
            round,
            used("heap"),
            used("Metaspace"));
      }
    }
  }

  private static void edit(Path folder, int round) throws IOException {
    Path file = folder.resolve("rules/many.drl");
    Files.writeString(
        file,
        Files.readString(file).replaceFirst("\"Rule \\d+\"", "\"Rule " + (1000 + round) + '"'));
  }

  private static double used(String pool) {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(
                each ->
                    pool.equals("heap")
                        ? each.getType() == MemoryType.HEAP
                        : each.getName().equals(pool))
            .mapToLong(each -> each.getUsage().getUsed())
            .sum()
        / 1e6;
  }

  static double median(double[] values) {
    return DoubleStream.of(values).sorted().skip(values.length / 2).findFirst().orElseThrow();
  }
}
