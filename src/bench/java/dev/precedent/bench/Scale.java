package dev.precedent.bench;

import dev.precedent.CaseQuery;
import dev.precedent.Reasoner;
import dev.precedent.cli.Main;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** How import, opening, memory and a batch of queries grow with the number of cases. */
final class Scale {
  private static final int QUERIES = 20_000;

  private Scale() {}

  static void print() throws IOException, InterruptedException {
    System.out.println(
        "| Cases | `import` | Opening and one `retrieve` | Each further row of `--queries --json` |"
            + " Heap a case |");
    System.out.println("|---|---|---|---|---|");
    for (int size : List.of(100_000, 1_000_000)) {
      try (Scratch scratch = new Scratch()) {
        Mixed20 workload = new Mixed20(false);
        Path folder = scratch.path;
        Files.writeString(folder.resolve(Domain.FILE), workload.yaml);
        double importing =
            seconds("import", folder, csv(workload, size, folder.resolve("all.csv")));
        double opening =
            seconds(
                "retrieve",
                folder,
                "--json",
                "--queries",
                csv(workload, 1, folder.resolve("one.csv")));
        double batch =
            seconds(
                "retrieve",
                folder,
                "--json",
                "--queries",
                csv(workload, QUERIES, folder.resolve("many.csv")));
        System.out.printf(
            Locale.ROOT,
            "| %,d | %.1f s | %.1f s | %.2f ms | %.0f bytes |%n",
            size,
            importing,
            opening,
            1000 * (batch - opening) / QUERIES,
            heap(folder) / size);
        paging(folder);
      }
    }
  }

  /** The median of five searches of the workbench: for a page of all cases, and for a word. */
  private static void paging(Path folder) {
    try (Reasoner reasoner = Reasoner.open(folder)) {
      for (String words : List.of("", "77")) {
        double[] times = new double[5];
        for (int i = 0; i < times.length; i++) {
          long start = System.nanoTime();
          reasoner.cases().search(new CaseQuery(words, Map.of(), "", 25));
          times[i] = (System.nanoTime() - start) / 1e6;
        }
        System.out.printf(
            Locale.ROOT,
            "A page of cases with the words \"%s\": %.0f ms%n",
            words,
            StatUtils.percentile(times, 50));
      }
    }
  }

  private static Path csv(Mixed20 workload, int size, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      IntStream.range(0, size)
          .mapToObj(number -> workload.toCase(number, workload.next(), 0, 0))
          .forEach(CaseWriter.of(ExportFormat.CSV, workload.domain, out));
    }
    return file;
  }

  /** The time of a command in a JVM of its own, with a heap of 1 GB. */
  private static double seconds(Object... arguments) throws IOException, InterruptedException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-Xmx1g",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    long start = System.nanoTime();
    int status =
        new ProcessBuilder(Stream.concat(java, Stream.of(arguments)).map(Object::toString).toList())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
            .waitFor();
    if (status != 0) {
      throw new IllegalStateException(arguments[0] + " failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** What loading the cases adds to the live heap of an open reasoner. */
  private static double heap(Path folder) {
    try (Reasoner reasoner = Reasoner.open(folder)) {
      reasoner.cases().list(0, 1);
      long before = live();
      reasoner.retrieve(Map.of("n0", 0.5));
      return (double) (live() - before);
    }
  }

  private static long live() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
