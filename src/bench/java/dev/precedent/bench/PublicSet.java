package dev.precedent.bench;

import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.evaluation.Folds;
import dev.precedent.evaluation.Relatives;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** One public data set as a domain with default settings, in a folder that is deleted on close. */
final class PublicSet implements AutoCloseable {
  private static final Path DATA = Path.of("../shared/data");

  final String name;
  final Path file;
  final Reasoner reasoner;
  final Folds folds;
  final String target;
  private final Scratch scratch = new Scratch();

  PublicSet(String name) throws IOException {
    this.name = name;
    file =
        DATA.resolve(Files.exists(DATA.resolve(name)) ? name : "wider/" + name)
            .resolve(name + ".csv");
    String header = Files.readAllLines(file).get(0);
    Reasoner.init(
        scratch.path, InitOptions.of(file, header.substring(header.lastIndexOf(',') + 1)));
    reasoner = Reasoner.open(scratch.path);
    folds = Folds.read(file.resolveSibling("folds.txt"));
    target = reasoner.domain().vocabulary().solution().get(0).name();
  }

  /**
   * The figure of CatBoost, and the best of it, extra trees, a kernel machine and their average.
   */
  double[] anchors() throws IOException {
    double[] figures =
        Files.readAllLines(DATA.resolve("anchors.csv")).stream()
            .map(line -> line.split(",", -1))
            .filter(cells -> cells[0].equals(name) || cells[0].equals("wider/" + name))
            .flatMap(cells -> Stream.of(cells).skip(2))
            .mapToDouble(Double::parseDouble)
            .toArray();
    return new double[] {
      figures[0],
      reasoner.domain().vocabulary().hasClasses() ? StatUtils.max(figures) : StatUtils.min(figures)
    };
  }

  List<Case> cases() {
    return reasoner.cases().list(0, Integer.MAX_VALUE);
  }

  /** Some cases to learn from, and the others. */
  record Split(List<Case> seen, List<Case> held) {}

  /** The given folds or, for a count under ten, so many that each join some of them. */
  List<Split> splits(int count) {
    List<Case> cases = cases();
    int[] assigned = Relatives.folds(folds, cases, Internals.domain(reasoner));
    Function<IntPredicate, List<Case>> where =
        test ->
            IntStream.range(0, assigned.length)
                .filter(i -> test.test(assigned[i] % count))
                .mapToObj(cases::get)
                .toList();
    return IntStream.range(0, count)
        .mapToObj(
            fold -> new Split(where.apply(own -> own != fold), where.apply(own -> own == fold)))
        .toList();
  }

  static boolean isRight(Decision decision, Case held) {
    return decision.candidates().stream()
        .limit(1)
        .anyMatch(first -> first.solution().equals(held.solution()));
  }

  /** Passes on a domain like this one, in memory, that has more settings and other cases. */
  void with(String settings, List<Case> cases, Consumer<Reasoner> use) throws IOException {
    try (Scratch other = new Scratch()) {
      Files.writeString(
          other.path.resolve(Domain.FILE),
          Files.readString(scratch.path.resolve(Domain.FILE))
              .replace("\nretrieval:\n", "\n" + settings + "\n"));
      try (Writer out =
          Files.newBufferedWriter(other.path.resolve(cases.isEmpty() ? "none" : "cases.jsonl"))) {
        cases.forEach(CaseWriter.of(ExportFormat.JSONL, Internals.domain(reasoner), out));
      }
      try (Reasoner opened = Reasoner.open(other.path, "jdbc:sqlite::memory:")) {
        use.accept(opened);
      }
    }
  }

  /** Passes on each case, with a reasoner that has learned from the other folds. */
  void heldOut(BiConsumer<Reasoner, Case> use) throws IOException {
    for (Split split : splits(10)) {
      with(
          "",
          split.seen,
          taught -> {
            taught.learn();
            split.held.forEach(each -> use.accept(taught, each));
          });
    }
  }

  @Override
  public void close() {
    reasoner.close();
    scratch.close();
  }
}
