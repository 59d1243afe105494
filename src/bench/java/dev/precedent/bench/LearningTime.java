package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.Retriever;
import dev.precedent.Search;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.classifiers.trees.RandomForest;
import weka.core.Instances;
import weka.core.converters.CSVLoader;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.NumericToNominal;

/** How long learning takes beside Weka's forest, and how it and its answers grow with the cases. */
final class LearningTime {
  private static final int QUERIES = 1_000;

  private LearningTime() {}

  /** The forest has as many threads as there are cores. The first round is for the compiler. */
  static void printBesideForest() throws Exception {
    for (int round = 0; round < 3; round++) {
      try (PublicSet set = new PublicSet("waveform-40")) {
        double ours = seconds(set.reasoner::learn);
        double theirs = Math.min(forest(set.file), forest(set.file));
        System.out.printf(
            Locale.ROOT,
            "waveform-40: learn %.1f s, Weka's forest %.2f s, ratio %.1f%n",
            ours,
            theirs,
            ours / theirs);
      }
    }
  }

  static void print() throws Exception {
    System.out.println(
        "\n"
            + "| Cases | `learn`, s | Held-out accuracy | A dry run, ms | A scan, ms |\n"
            + "|---|---|---|---|---|");
    for (int size : List.of(10_000, 30_000, 100_000)) {
      grow(size);
    }
  }

  /** Uniform mixed-20, with a class that depends on a product of two numbers and on a category. */
  private static void grow(int size) throws Exception {
    Mixed20 workload = new Mixed20(false);
    try (Scratch scratch = new Scratch()) {
      Files.writeString(
          scratch.path.resolve(Domain.FILE),
          workload.yaml.replaceAll(", weight: [\\d.]+|retrieval: .*", ""));
      try (Writer out = Files.newBufferedWriter(scratch.path.resolve("cases.csv"))) {
        IntStream.range(0, size)
            .mapToObj(number -> labelled(workload, number))
            .forEach(CaseWriter.of(ExportFormat.CSV, workload.domain, out));
      }
      try (Reasoner reasoner = Reasoner.open(scratch.path)) {
        long start = System.nanoTime();
        LearnReport report = reasoner.learn();
        double learning = (System.nanoTime() - start) / 1e9;
        List<Map<String, Value>> problems =
            Stream.generate(() -> workload.problem(workload.next(), 0).known())
                .limit(QUERIES)
                .toList();
        Retriever scan = reasoner.retriever(Search.DEFAULT.scanning());
        problems.forEach(reasoner::dryRun);
        System.out.printf(
            Locale.ROOT,
            "| %,d | %.0f | %.1f | %.1f | %.1f |%n",
            size,
            learning,
            100 * report.after().accuracy(),
            1000 * seconds(() -> problems.forEach(reasoner::dryRun)) / QUERIES,
            1000 * seconds(() -> problems.forEach(scan::retrieve)) / QUERIES);
      }
    }
  }

  private static Case labelled(Mixed20 workload, int number) {
    Mixed20.Point point = workload.next();
    int label =
        point.numbers[0] * point.numbers[1] > 0.3
            ? 0
            : point.codes[1] < 2 && point.numbers[2] > 0.4 ? 1 : 2;
    return new Case(
        Case.numbered(number),
        workload.problem(point, 0),
        new Values(Map.of("label", new Value.Symbol("v" + label))));
  }

  /** A file whose last column is the class. */
  static Instances classified(Path file) throws Exception {
    CSVLoader loader = new CSVLoader();
    loader.setSource(file.toFile());
    Instances read = loader.getDataSet();
    NumericToNominal classes = new NumericToNominal();
    classes.setAttributeIndices("last");
    classes.setInputFormat(read);
    Instances data = Filter.useFilter(read, classes);
    data.setClassIndex(data.numAttributes() - 1);
    return data;
  }

  private static double forest(Path file) throws Exception {
    Instances data = classified(file);
    RandomForest forest = new RandomForest();
    forest.setNumExecutionSlots(Runtime.getRuntime().availableProcessors());
    long start = System.nanoTime();
    forest.buildClassifier(data);
    return (System.nanoTime() - start) / 1e9;
  }

  static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
