package dev.precedent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.GarbageCollectionNotificationInfo;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.Tokens;
import dev.precedent.cli.Main;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.support.Background;
import dev.precedent.support.Lazy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * Uses some features through one door, in a JVM of its own, and prints the milliseconds and the
 * megabytes of each. It ends after a command, and after a feature that fails or takes too long.
 */
public final class GrowthProbe {
  static final long LIMIT_MILLIS = 120_000;
  private static final long WARM_MILLIS = 1_000;
  private static final AtomicLong PEAK = new AtomicLong();

  private final String door;
  private final Feature.Use use;
  private final String secret = Tokens.newSecret();
  private final Supplier<URI> server = new Lazy<>(this::serve);
  private final Supplier<HttpClient> client = new Lazy<>(HttpClient::newHttpClient);

  private GrowthProbe(String door, Path folder, Path cases) throws IOException {
    this.door = door;
    Supplier<Reasoner> open = new Lazy<>(() -> Reasoner.open(folder));
    Path query = folder.resolveSibling(Growth.QUERY);
    Map<String, Value> problem =
        door.equals("command")
            ? Map.of()
            : Json.read(Files.readString(query), Values.class).known();
    use =
        new Feature.Use(
            folder,
            cases,
            problem,
            open,
            new Lazy<>(() -> door.equals("command") ? "last" : open.get().solve(problem).id()));
  }

  /** Takes the door, the folder, the file of cases, and the features' names. */
  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    watchTheHeap();
    GrowthProbe probe = new GrowthProbe(args[0], Path.of(args[1]), Path.of(args[2]));
    for (String name : List.of(args).subList(3, args.length)) {
      Feature feature =
          Feature.ALL.stream().filter(each -> each.name().equals(name)).findAny().orElseThrow();
      Background<Double> millis = Background.start(() -> probe.time(feature));
      if (!millis.awaitEnd(LIMIT_MILLIS)) {
        System.out.println("over " + LIMIT_MILLIS / 1000 + " s");
        break;
      }
      try {
        double taken = millis.get();
        System.gc();
        System.out.println(
            taken
                + " "
                + Math.max(
                        PEAK.getAndSet(0),
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed())
                    / 1e6);
      } catch (RuntimeException | OutOfMemoryError e) {
        System.out.println("fails: " + e.toString().lines().findFirst().orElseThrow());
        break;
      }
      if (probe.door.equals("command")) {
        break;
      }
    }
    Runtime.getRuntime().halt(0);
  }

  /** The peak is the most that any collection has left. */
  private static void watchTheHeap() {
    List<String> pools =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getName)
            .toList();
    for (Object collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener(
              (note, unused) -> {
                var after =
                    GarbageCollectionNotificationInfo.from((CompositeData) note.getUserData())
                        .getGcInfo()
                        .getMemoryUsageAfterGc();
                PEAK.accumulateAndGet(
                    pools.stream().mapToLong(pool -> after.get(pool).getUsed()).sum(), Math::max);
              },
              null,
              null);
    }
  }

  private double time(Feature feature) {
    if (door.equals("command")) {
      command(feature.command());
      return (double) ManagementFactory.getRuntimeMXBean().getUptime();
    }
    Runnable call =
        switch (door) {
          case "library" -> () -> feature.library().accept(use);
          case "api" -> request("/api/v1/domains/d/", feature.request());
          default -> request("/w/d/", feature.page());
        };
    DescriptiveStatistics times = new DescriptiveStatistics();
    long end = Long.MAX_VALUE;
    do {
      long start = System.nanoTime();
      call.run();
      times.addValue((System.nanoTime() - start) / 1e6);
      end = Math.min(end, System.currentTimeMillis() + WARM_MILLIS);
    } while (feature.repeats() && (times.getN() < 3 || System.currentTimeMillis() < end));
    return times.getPercentile(50);
  }

  private void command(String words) {
    StringWriter errors = new StringWriter();
    String[] arguments = Stream.of(words.split(" ", -1)).map(this::filled).toArray(String[]::new);
    if (Main.run(new PrintWriter(Writer.nullWriter()), new PrintWriter(errors), arguments) != 0) {
      throw new IllegalStateException(errors.toString());
    }
  }

  private Runnable request(String base, String line) {
    List<String> words = List.of(line.split(" ", 3));
    HttpRequest request =
        HttpRequest.newBuilder(server.get().resolve(base + filled(words.get(1))))
            .method(
                words.get(0),
                words.size() < 3
                    ? HttpRequest.BodyPublishers.noBody()
                    : words.get(2).equals("CASES")
                        ? Uncheck.get(() -> HttpRequest.BodyPublishers.ofFile(use.cases()))
                        : HttpRequest.BodyPublishers.ofString(
                            words.get(2).replace("PROBLEM", Json.write(use.problem())), UTF_8))
            .header("Authorization", "Bearer " + secret)
            .header("Cookie", "precedent" + server.get().getPort() + "=" + secret)
            .header("Sec-Fetch-Site", "same-origin")
            .build();
    return () -> {
      HttpResponse<String> reply =
          client.get().sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
      if (reply.statusCode() != 200) {
        throw new IllegalStateException(reply.statusCode() + " " + reply.body());
      }
    };
  }

  private String filled(String word) {
    return word.contains("ID")
        ? word.replace("ID", use.decision().get())
        : word.replace("NAME", use.cases().getFileName().toString())
            .replace("QUERY", use.folder().resolveSibling(Growth.QUERY).toString())
            .replace("CASES", use.cases().toString())
            .replace("DIR", use.folder().toString());
  }

  /** It serves until the JVM ends. */
  private URI serve() {
    Service service = Service.open(use.folder());
    service.tokens().begin(secret);
    service.sessions().open(secret, secret);
    return new Server(
            List.of(service), ServerOptions.DEFAULT.onPort(0), new PrintWriter(Writer.nullWriter()))
        .address();
  }
}
