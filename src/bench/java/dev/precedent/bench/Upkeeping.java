package dev.precedent.bench;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The measurements of maintenance. */
final class Upkeeping {
  /** Each joins two of the given folds. */
  private static final int FOLDS = 5;

  private static final int SEEDS = 5;
  private static final int WINDOW = 500;

  private Upkeeping() {}

  /** Held-out answers, counted by their true solution. */
  private static final class Tally {
    private final Map<Values, double[]> classes = new HashMap<>();
    double kept;

    void answer(Reasoner reasoner, List<Case> held, long trained) {
      kept += 100.0 * reasoner.cases().count() / trained / FOLDS;
      List<Boolean> right =
          held.parallelStream()
              .map(each -> PublicSet.isRight(reasoner.dryRun(each.problem().known()), each))
              .toList();
      for (int i = 0; i < held.size(); i++) {
        double[] counts = classes.computeIfAbsent(held.get(i).solution(), key -> new double[2]);
        counts[0] += right.get(i) ? 100 : 0;
        counts[1]++;
      }
    }

    double accuracy() {
      return classes.values().stream().mapToDouble(each -> each[0]).sum()
          / classes.values().stream().mapToDouble(each -> each[1]).sum();
    }

    double balanced() {
      return classes.values().stream()
          .mapToDouble(each -> each[0] / each[1])
          .average()
          .orElseThrow();
    }
  }

  /**
   * After learning: the part kept, accuracy and balanced accuracy of all cases and of each method;
   * then the classes lost.
   */
  static double[] condense(PublicSet set) throws IOException {
    List<Tally> tallies =
        Stream.generate(Tally::new).limit(1 + Condensing.values().length).toList();
    double[] lost = new double[1];
    for (PublicSet.Split split : set.splits(FOLDS)) {
      set.with(
          "",
          split.seen(),
          reasoner -> {
            reasoner.learn();
            tallies.get(0).answer(reasoner, split.held(), split.seen().size());
            for (Condensing method : Condensing.values()) {
              boolean applied =
                  reasoner.maintenance().condense(method, Maintenance.Mode.APPLY).applied();
              tallies
                  .get(1 + List.of(Condensing.values()).indexOf(method))
                  .answer(reasoner, split.held(), split.seen().size());
              lost[0] +=
                  classes(split.seen()) - classes(reasoner.cases().list(0, Integer.MAX_VALUE));
              if (applied) {
                reasoner.maintenance().undo();
              }
            }
          });
    }
    return DoubleStream.concat(
            tallies.stream()
                .flatMapToDouble(
                    each -> DoubleStream.of(each.kept, each.accuracy(), each.balanced()))
                .skip(1),
            DoubleStream.of(lost))
        .toArray();
  }

  /**
   * With one neighbour: the accuracy with true labels, with a tenth flipped, and after maintenance
   * of those.
   */
  static double[] noise(PublicSet set) throws IOException {
    List<Tally> tallies = Stream.generate(Tally::new).limit(3).toList();
    List<Values> labels = set.cases().stream().map(Case::solution).distinct().toList();
    Random random = new Random(1);
    for (PublicSet.Split split : set.splits(FOLDS)) {
      List<Case> noisy = new ArrayList<>(split.seen());
      for (int i : random.ints(0, noisy.size()).distinct().limit(noisy.size() / 10).toArray()) {
        int other =
            (labels.indexOf(noisy.get(i).solution()) + 1 + random.nextInt(labels.size() - 1))
                % labels.size();
        noisy.set(i, noisy.get(i).with(noisy.get(i).problem(), labels.get(other)));
      }
      set.with(
          "retrieval: {k: 1}",
          split.seen(),
          reasoner -> tallies.get(0).answer(reasoner, split.held(), 1));
      set.with(
          "retrieval: {k: 1}",
          noisy,
          reasoner -> aroundMaintenance(reasoner, split, tallies.get(1), tallies.get(2)));
    }
    return tallies.stream().mapToDouble(Tally::accuracy).toArray();
  }

  /**
   * One run of the built-in rules: the part kept, the accuracy before and after, the rare classes,
   * and those whose recall fell.
   */
  static double[] rules(PublicSet set) throws IOException {
    Tally before = new Tally();
    Tally after = new Tally();
    for (PublicSet.Split split : set.splits(2 * FOLDS)) {
      set.with("", split.seen(), reasoner -> aroundMaintenance(reasoner, split, before, after));
    }
    double most = before.classes.values().stream().mapToDouble(each -> each[1]).max().orElseThrow();
    List<Values> rare =
        before.classes.keySet().stream()
            .filter(each -> 3 * before.classes.get(each)[1] < most)
            .toList();
    long fell =
        rare.stream()
            .filter(each -> after.classes.get(each)[0] < before.classes.get(each)[0])
            .count();
    return new double[] {
      100 * after.kept / before.kept, before.accuracy(), after.accuracy(), rare.size(), fell
    };
  }

  /**
   * The accuracy over the last quarter of a stream whose labels are permuted halfway: keeping all,
   * and forgetting.
   */
  static double[] drift(PublicSet set) throws IOException {
    double[] accuracies = new double[2];
    for (int run = 0; run < 2 * SEEDS; run++) {
      int policy = run % 2;
      List<Case> stream = new ArrayList<>(set.cases());
      Collections.shuffle(stream, new Random(run / 2));
      List<Values> labels = stream.stream().map(Case::solution).distinct().toList();
      int size = stream.size();
      int quarter = size / 4;
      set.with(
          policy == 0 ? "" : "maintain: {maxCases: " + WINDOW + "}",
          List.of(),
          reasoner -> {
            for (int i = 0; i < size; i++) {
              Case next = stream.get(i);
              Values truth =
                  labels.get((labels.indexOf(next.solution()) + 2 * i / size) % labels.size());
              Decision decision = reasoner.solve(next.problem().known());
              boolean counts =
                  i >= size - quarter
                      && PublicSet.isRight(decision, next.with(next.problem(), truth));
              accuracies[policy] += counts ? 100.0 / quarter / SEEDS : 0;
              reasoner.confirm(decision.id(), truth.known());
            }
          });
    }
    return accuracies;
  }

  /**
   * The time of each report and preview on 10,000 and 100,000 cases of mixed-20, in a warm JVM. A
   * pattern picks lines such as "analysis uniform noisy ib3". Where it is noisy, three classes in
   * ten are drawn anew.
   */
  static void printTime(Predicate<String> wanted) throws IOException {
    Map<String, Consumer<Maintenance>> jobs = new LinkedHashMap<>();
    jobs.put("health", Maintenance::health);
    jobs.put("maintain", each -> each.maintain(Maintenance.Mode.PREVIEW));
    for (Condensing method : Condensing.values()) {
      jobs.put(method.toString(), each -> each.condense(method, Maintenance.Mode.PREVIEW));
    }
    String heading = "\n| Cases | Job | 10,000, s | 100,000, s | Ratio |\n|---|---|---|---|---|\n";
    for (String kind :
        List.of("uniform plain", "uniform noisy", "clustered plain", "clustered noisy")) {
      List<String> names =
          jobs.keySet().stream()
              .filter(name -> wanted.test("analysis " + kind + " " + name))
              .toList();
      if (!names.isEmpty()) {
        List<Consumer<Maintenance>> some = names.stream().map(jobs::get).toList();
        double[] small = seconds(kind, 10_000, 3, some);
        double[] large = seconds(kind, 100_000, 1, some);
        for (int i = 0; i < small.length; i++) {
          System.out.printf(
              Locale.ROOT,
              "%s| %s | %s | %.2f | %.1f | %.1f |%n",
              heading,
              kind,
              names.get(i),
              small[i],
              large[i],
              large[i] / small[i]);
          heading = "";
        }
      }
    }
  }

  /** Each job's time in the last of some rounds. */
  private static double[] seconds(
      String kind, int size, int rounds, List<Consumer<Maintenance>> jobs) throws IOException {
    Mixed20 workload = new Mixed20(kind.startsWith("clustered"));
    Random random = new Random(1);
    try (Scratch scratch = new Scratch()) {
      Files.writeString(scratch.path.resolve(Domain.FILE), workload.yaml);
      try (Writer out = Files.newBufferedWriter(scratch.path.resolve("cases.csv"))) {
        IntStream.range(0, size)
            .mapToObj(number -> workload.toCase(number, workload.next(), 0, 0))
            .map(
                each ->
                    kind.endsWith("noisy") && random.nextInt(10) < 3
                        ? each.with(
                            each.problem(),
                            new Values(Map.of("label", new Value.Symbol("v" + random.nextInt(3)))))
                        : each)
            .forEach(CaseWriter.of(ExportFormat.CSV, workload.domain, out));
      }
      double[] times = new double[jobs.size()];
      try (Reasoner reasoner = Reasoner.open(scratch.path)) {
        reasoner.retrieve(workload.problem(workload.next(), 0).known());
        for (int round = 0; round < rounds; round++) {
          Arrays.setAll(
              times, i -> LearningTime.seconds(() -> jobs.get(i).accept(reasoner.maintenance())));
        }
      }
      return times;
    }
  }

  private static void aroundMaintenance(
      Reasoner reasoner, PublicSet.Split split, Tally before, Tally after) {
    before.answer(reasoner, split.held(), split.seen().size());
    reasoner.maintenance().maintain(Maintenance.Mode.APPLY);
    after.answer(reasoner, split.held(), split.seen().size());
  }

  private static long classes(List<Case> cases) {
    return cases.stream().map(Case::solution).distinct().count();
  }
}
