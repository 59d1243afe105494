package dev.precedent.bench;

import dev.precedent.CaseQuery;
import dev.precedent.Reasoner;
import dev.precedent.cli.Main;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Json;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How import, opening, memory and a batch of queries grow with the number of cases. A pattern picks
 * the sizes; ten million takes 12 GB of disk.
 */
public final class Scale {
  private static final int QUERIES = 5_000;
  private static final int ROWS_A_FILE = 2_500_000;

  private Scale() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    System.out.println(
        "| Cases | `import` | The first `retrieve` | A later one | Each further row of `--queries"
            + " --json` | Heap a case | Index on disk, a case |");
    System.out.println("|---|---|---|---|---|---|---|");
    for (int size : List.of(1_000, 100_000, 1_000_000, 10_000_000)) {
      if (Pattern.compile(args[0]).matcher(Integer.toString(size)).find()) {
        try (Scratch scratch = new Scratch()) {
          measure(Files.createDirectory(scratch.path.resolve("d")), size);
        }
      }
    }
  }

  private static void measure(Path folder, int size) throws IOException, InterruptedException {
    Mixed20 workload = new Mixed20(false);
    Files.writeString(folder.resolve(Domain.FILE), workload.yaml);
    double importing = 0;
    for (int from = 0; from < size; from += ROWS_A_FILE) {
      importing +=
          seconds(
              "import",
              folder,
              csv(workload, from, Math.min(size, from + ROWS_A_FILE), folder.resolve("all.csv")));
    }
    Object[] one = {
      "retrieve", folder, "--json", "--queries", csv(workload, 0, 1, folder.resolve("one.csv"))
    };
    double first = seconds(one);
    double later =
        StatUtils.percentile(new double[] {seconds(one), seconds(one), seconds(one)}, 50);
    double batch =
        seconds(
            "retrieve",
            folder,
            "--json",
            "--queries",
            csv(workload, 0, QUERIES, folder.resolve("many.csv")));
    Path index = folder.resolve("precedent.db-cache");
    Patterns.print(
        "| %,d | %.1f s | %.1f s | %.1f s | %.2f ms | %.0f bytes | %d bytes |",
        size,
        importing,
        first,
        later,
        1000 * (batch - later) / QUERIES,
        heap(folder) / size,
        Files.exists(index) ? PathUtils.sizeOfDirectory(index) / size : 0);
    paging(folder);
    serve(folder, workload);
  }

  /** Stored decisions through a server with a heap of 1 GB. */
  private static void serve(Path folder, Mixed20 workload) throws IOException {
    Files.writeString(
        folder.resolveSibling(Growth.QUERY), Json.write(workload.problem(workload.next(), 0)));
    Patterns.print(
        "A decision through the API, in ms and MB of heap: %s",
        Growth.probe("api", folder, folder, List.of("solve")).get(0));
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

  private static Path csv(Mixed20 workload, int from, int to, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      IntStream.range(from, to)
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
