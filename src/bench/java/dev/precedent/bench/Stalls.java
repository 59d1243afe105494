package dev.precedent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.cli.Main;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.support.Background;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What long work does to the decisions of a live server. It prints a table of docs/performance.md.
 */
public final class Stalls {
  private static final int CASES = 20_000;
  private static final int IMPORTED = 200_000;
  private static final int WARM = 8_000;
  private static final long PAUSE_NANOS = 20_000_000;

  private final Mixed20 workload = new Mixed20(true);
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Path folder;
  private final String url;
  private JsonNode server = Json.read("{}", JsonNode.class);
  private int written;

  private Stalls(Path folder, String url) {
    this.folder = folder;
    this.url = url;
  }

  /** Takes a pattern for the stores: {@code sqlite}, {@code postgres}. */
  public static void main(String[] args) throws Exception {
    String postgres = System.getenv("PRECEDENT_TEST_DB");
    Pattern wanted = Pattern.compile(args[0]);
    System.out.println(
        "| Store | During | Seconds | Failed | p99, ms | Slowest, ms |\n|---|---|---|---|---|---|");
    for (String store : postgres == null ? List.of("sqlite") : List.of("sqlite", "postgres")) {
      if (wanted.matcher(store).find()) {
        try (Scratch scratch = new Scratch()) {
          new Stalls(
                  scratch.path,
                  store.equals("sqlite")
                      ? ""
                      : postgres + "&currentSchema=stalls_" + System.nanoTime())
              .run(store);
        }
      }
    }
  }

  private void run(String store) throws Exception {
    Files.writeString(folder.resolve(Domain.FILE), workload.yaml);
    command("import", folder, csv(CASES));
    Path large = csv(IMPORTED);
    Process process = start("serve", folder, "--port", 0, "--json").start();
    try {
      server = Json.read(process.inputReader(UTF_8).readLine(), JsonNode.class);
      for (int i = 0; i < WARM; i++) {
        decide().join();
      }
      during(
          store,
          "Nothing",
          () -> {
            Thread.sleep(20_000);
            return 0;
          });
      during(store, "`maintain --apply`", () -> command("maintain", folder, "--apply"));
      during(store, "`import` of 200,000", () -> command("import", folder, large));
      during(store, "`erase`", () -> command("erase", folder, "--case", Case.numbered(CASES + 7)));
      during(store, "`backup`", () -> command("backup", folder, folder.resolve("backup.db")));
      during(
          store, "`GET /maintenance`", () -> call("maintenance", HttpRequest.newBuilder()).join());
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  /**
   * Asks at a steady rate, whether or not the earlier answers have come, and goes on for a moment
   * after the work.
   */
  private void during(String store, String name, Callable<Integer> work) {
    long start = System.nanoTime();
    Background<Integer> working =
        Background.start(
            () -> {
              try {
                int status = work.call();
                Thread.sleep(1_000);
                return status;
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            });
    List<CompletableFuture<Double>> answers = new ArrayList<>();
    while (!working.awaitEnd(0)) {
      long due = start + answers.size() * PAUSE_NANOS;
      LockSupport.parkNanos(due - System.nanoTime());
      answers.add(
          decide().thenApply(status -> status == 200 ? (System.nanoTime() - due) / 1e6 : -1));
    }
    double seconds = (System.nanoTime() - start) / 1e9 - 1;
    double[] millis = answers.stream().mapToDouble(CompletableFuture::join).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s%s | %.1f | %d | %.0f | %.0f |%n",
        store,
        name,
        working.get() % 200 == 0 ? "" : ", refused with " + working.get(),
        seconds,
        DoubleStream.of(millis).filter(each -> each < 0).count(),
        millis[millis.length * 99 / 100],
        millis[millis.length - 1]);
  }

  private CompletableFuture<Integer> decide() {
    String body =
        Json.write(Map.of("problem", workload.toCase(0, workload.next(), 0, 0).problem()));
    return call(
        "decisions", HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private CompletableFuture<Integer> call(String path, HttpRequest.Builder request) {
    URI address =
        URI.create(
            server.get("address").asText()
                + "/api/v1/domains/"
                + server.at("/domains/0").asText()
                + "/"
                + path);
    return client
        .sendAsync(
            request
                .uri(address)
                .header("Authorization", "Bearer " + server.get("token").asText())
                .build(),
            HttpResponse.BodyHandlers.ofString())
        .handle(
            (reply, failure) -> {
              int status = failure == null ? reply.statusCode() : -1;
              if (status != 200) {
                System.err.println(path + ": " + (failure == null ? reply.body() : failure));
              }
              return status;
            });
  }

  private Path csv(int size) throws IOException {
    Path file = folder.resolve(size + ".csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      IntStream.range(written, written + size)
          .mapToObj(number -> workload.toCase(number, workload.next(), 0, 0))
          .forEach(CaseWriter.of(ExportFormat.CSV, workload.domain, out));
    }
    written += size;
    return file;
  }

  private int command(Object... arguments) throws IOException, InterruptedException {
    return start(arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor();
  }

  private ProcessBuilder start(Object... arguments) {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-Xmx1g",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(java, Stream.of(arguments)).map(Object::toString).toList())
            .redirectError(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    builder.environment().put("PRECEDENT_DB", url);
    return builder;
  }
}
