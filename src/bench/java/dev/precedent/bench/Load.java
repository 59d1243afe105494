package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.formats.ExportFormat;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Json;
import dev.precedent.model.Status;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A server under a bounded load on heart-c. It prints the tables of docs/performance.md and
 * docs/scaling.md. Its parts are {@code rate STORE authored}, {@code rate STORE learned}, {@code
 * backlog STORE}, {@code heap sqlite} and {@code nodes}, where a store is {@code sqlite} or {@code
 * postgresql}.
 */
public final class Load {
  private static final Path HEART = Path.of("../shared/data/heart-c/heart-c.csv");

  private static final int CALLS = 3_000;
  private static final int ROUNDS = 5;
  private static final int WAITING = 10_000;
  private static final int LONG_RUN = 200_000;

  private final Path folder;
  private final List<String> problems;

  private Load(Path folder, List<String> problems) {
    this.folder = folder;
    this.problems = problems;
  }

  private Load(Path folder) throws IOException {
    this.folder = folder;
    Reasoner.init(folder, InitOptions.of(HEART, "diagnosis"));
    try (Reasoner reasoner = Reasoner.open(folder);
        Writer cases = Files.newBufferedWriter(folder.resolve("cases.csv"))) {
      reasoner.cases().export(cases, ExportFormat.CSV);
      problems =
          reasoner.cases().list(0, 1000).stream()
              .map(each -> Json.write(Map.of("problem", each.problem())))
              .toList();
    }
    Files.createDirectories(folder.resolve("rules"));
    Files.writeString(
        folder.resolve("rules/old.drl"),
        "rule old ruleflow-group \"revise\" when Problem( age > 99 ) then insert( new Review("
            + " \"Old\" ) ); end");
  }

  public static void main(String[] args) throws IOException, SQLException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    try (Scratch scratch = new Scratch()) {
      Load load = new Load(scratch.path.resolve("heart"));
      List<ScratchSchema> schemas = new ArrayList<>();
      Map<String, Supplier<String>> stores = new LinkedHashMap<>();
      stores.put("sqlite", () -> "jdbc:sqlite:" + scratch.path.resolve(UUID.randomUUID() + ".db"));
      String postgres = System.getenv("PRECEDENT_TEST_DB");
      if (postgres != null) {
        stores.put(
            "postgresql",
            () -> {
              schemas.add(new ScratchSchema(postgres));
              return schemas.get(schemas.size() - 1).url;
            });
      }
      for (Map.Entry<String, Supplier<String>> store : stores.entrySet()) {
        for (Load each :
            List.of(load.authored(scratch.path.resolve(store.getKey() + "/heart")), load)) {
          String name = store.getKey() + (each.isLearned() ? " learned" : " authored");
          if (wanted.test("rate " + name)) {
            each.rate(name, store.getValue().get());
          }
        }
        if (wanted.test("backlog " + store.getKey())) {
          load.backlog(store.getKey(), store.getValue().get(), store.getValue().get());
        }
      }
      if (wanted.test("heap sqlite")) {
        load.heap(stores.get("sqlite").get());
      }
      if (postgres != null && wanted.test("nodes")) {
        SlowCommits.print(load.folder, stores.get("postgresql").get());
      }
      for (ScratchSchema schema : schemas) {
        schema.close();
      }
    }
  }

  /** The same domain without what {@code init} learned, which has far more precedents vote. */
  private Load authored(Path copy) throws IOException {
    FileUtils.copyDirectory(folder.toFile(), copy.toFile());
    FileUtils.deleteDirectory(copy.resolve(Learned.FOLDER).toFile());
    return new Load(copy, problems);
  }

  private boolean isLearned() {
    return Files.exists(folder.resolve(Learned.FOLDER));
  }

  /** The kinds of call take turns, so that the machine's moods reach all. */
  private void rate(String name, String url) throws IOException, SQLException {
    try (Node node = new Node(folder, url)) {
      node.warm(problems);
      List<String> dry =
          problems.stream().map(each -> "{\"dryRun\":true," + each.substring(1)).toList();
      Map<String, List<Node.Rate>> rates = new LinkedHashMap<>();
      Map<String, Costs> costs = new HashMap<>();
      for (int round = 0; round < ROUNDS; round++) {
        for (String kind : List.of("rows", "dry runs", "decisions", "decisions with keys")) {
          Costs before = Costs.of(node, url);
          rates
              .computeIfAbsent(kind, any -> new ArrayList<>())
              .add(
                  node.load(
                      kind.equals("rows") ? kind : "decisions",
                      kind.equals("dry runs") ? dry : problems,
                      CALLS,
                      kind.endsWith("keys")));
          costs.merge(kind, Costs.of(node, url).plus(before, -1), (sum, more) -> sum.plus(more, 1));
        }
      }
      System.out.println(
          "| Store | Call | A second | p50, ms | p99, ms | Against one row | Node's CPU, us |"
              + " Database's, us | WAL, bytes | Tables, bytes |");
      rates.forEach(
          (kind, all) -> {
            Node.Rate rate = median(all);
            System.out.printf(
                Locale.ROOT,
                "| %s | %s | %,.0f | %.1f | %.1f | %.2f | %s |%n",
                name,
                kind,
                rate.perSecond(),
                rate.p50(),
                rate.p99(),
                rate.perSecond() / median(rates.get("rows")).perSecond(),
                costs.get(kind).each(ROUNDS * CALLS));
          });
    }
  }

  private void backlog(String name, String emptyUrl, String fullUrl) throws IOException {
    List<List<Node.Rate>> rates = List.of(new ArrayList<>(), new ArrayList<>());
    List<String> doubtful =
        problems.stream().map(each -> each.replaceFirst("\"age\":[\\d.]+", "\"age\":100")).toList();
    try (Node empty = new Node(folder, emptyUrl);
        Node full = new Node(folder, fullUrl)) {
      // Both make as many decisions, so that only the waiting differs.
      List<String> sure = sure(emptyUrl);
      empty.load("decisions", sure, WAITING, false);
      full.load("decisions", doubtful, WAITING, false);
      for (int round = -ROUNDS; round < ROUNDS; round++) {
        for (int side = 0; side < 2; side++) {
          Node.Rate rate = (side == 0 ? empty : full).load("decisions", sure, CALLS, false);
          rates.get(side).addAll(round < 0 ? List.of() : List.of(rate));
        }
      }
    }
    double[][] starts = new double[2][ROUNDS];
    for (int round = 0; round < 2 * ROUNDS; round++) {
      try (Node node = new Node(folder, round % 2 == 0 ? emptyUrl : fullUrl)) {
        starts[round % 2][round / 2] = node.startSeconds;
      }
    }
    Stream.of(starts).forEach(Arrays::sort);
    try (Reasoner reasoner = Reasoner.open(folder, fullUrl)) {
      System.out.printf(
          Locale.ROOT,
          "%s, with 0 and %,d waiting: start %.2f and %.2f s; %,.0f and %,.0f decisions a second%n",
          name,
          reasoner.reviews().count(),
          starts[0][ROUNDS / 2],
          starts[1][ROUNDS / 2],
          median(rates.get(0)).perSecond(),
          median(rates.get(1)).perSecond());
    }
  }

  private List<String> sure(String url) {
    try (Reasoner reasoner = Reasoner.open(folder, url)) {
      return reasoner.cases().list(0, 1000).stream()
          .filter(each -> reasoner.dryRun(each.problem().known()).status() == Status.SOLVED)
          .map(each -> Json.write(Map.of("problem", each.problem())))
          .toList();
    }
  }

  private void heap(String url) throws IOException {
    List<String> mixed = new ArrayList<>(problems);
    problems.stream()
        .limit(30)
        .forEach(each -> mixed.add(each.replaceFirst("\"age\":[\\d.]+", "\"age\":100")));
    try (Node node = new Node(folder, url)) {
      for (int part = 1; part <= 4; part++) {
        node.load("decisions", mixed, LONG_RUN / 4, true);
        System.out.printf(
            Locale.ROOT,
            "After %,d decisions: heap %.1f MB%n",
            part * LONG_RUN / 4,
            node.heapMegabytes());
      }
    }
  }

  private static Node.Rate median(List<Node.Rate> rates) {
    return rates.stream()
        .sorted(Comparator.comparingDouble(Node.Rate::perSecond))
        .toList()
        .get(rates.size() / 2);
  }
}
