package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.evaluation.Folds;
import dev.precedent.formats.ExportFormat;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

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
    file = DATA.resolve(name).resolve(name + ".csv");
    String header = Files.readAllLines(file).get(0);
    Reasoner.init(
        scratch.path, InitOptions.of(file, header.substring(header.lastIndexOf(',') + 1)));
    reasoner = Reasoner.open(scratch.path);
    folds = Folds.read(file.resolveSibling("folds.txt"));
    target = reasoner.domain().vocabulary().solution().get(0).name();
  }

  /** A figure of Weka's, on the same folds. */
  double peer(String method, String metric) throws IOException {
    return Files.readAllLines(DATA.resolve("baselines.csv")).stream()
        .filter(
            line -> line.startsWith(name + ",") && line.contains("," + method + "," + metric + ","))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
        .findFirst()
        .orElseThrow();
  }

  List<Case> cases() {
    return reasoner.cases().list(0, Integer.MAX_VALUE);
  }

  /** Passes on a domain like this one that has other cases. */
  void with(List<Case> cases, Consumer<Reasoner> use) throws IOException {
    try (Scratch other = new Scratch()) {
      Files.copy(scratch.path.resolve(Domain.FILE), other.path.resolve(Domain.FILE));
      try (Writer out = Files.newBufferedWriter(other.path.resolve("cases.jsonl"))) {
        cases.forEach(ExportFormat.JSONL.writer(reasoner.domain(), out));
      }
      try (Reasoner opened = Reasoner.open(other.path)) {
        use.accept(opened);
      }
    }
  }

  /** Passes on each case, with a reasoner that has learned from the other folds. */
  void heldOut(BiConsumer<Reasoner, Case> use) throws IOException {
    List<Case> cases = cases();
    int[] assigned = folds.assign(cases, reasoner.domain().vocabulary());
    for (int fold : IntStream.of(assigned).distinct().toArray()) {
      with(
          IntStream.range(0, assigned.length)
              .filter(i -> assigned[i] != fold)
              .mapToObj(cases::get)
              .toList(),
          taught -> {
            taught.learn();
            IntStream.range(0, assigned.length)
                .filter(i -> assigned[i] == fold)
                .forEach(i -> use.accept(taught, cases.get(i)));
          });
    }
  }

  @Override
  public void close() {
    reasoner.close();
    scratch.close();
  }
}
