package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.Tokens;
import dev.precedent.knowledge.Domain;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.store.Store;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * How long each page of the workbench takes on a small domain and on a large one, from one server.
 */
public final class PageTimes {
  private static final int REAL = 1_000;
  private static final int LARGE = 100_000;
  private static final long MILLIS = 1_500;

  private static final String DOMAIN =
      """
      format: 1
      name: %s
      subject: asset
      problem:
        asset: {type: string}
        flow: {type: number, range: [0, 100]}
        head: {type: number, range: [0, 100]}
        heat: {type: number, range: [0, 100]}
        fluid: {type: category, values: [water, oil, acid]}
      solution:
        fault: {type: category, values: [worn, clogged]}
      revise: {minSupport: 0}
      """;

  /** The pages, and the parts that they load. ID stands for a decision that waits. */
  private static final List<String> PAGES =
      List.of(
          "diagnose",
          "POST diagnose/preview?v.flow=40&v.head=70&v.heat=20",
          "decisions",
          "decisions?status=needs-review",
          "decisions?reference=wo-77",
          "decisions?subject=A7",
          "decisions/ID",
          "reviews",
          "cases",
          "cases?words=oil",
          "cases?retired=yes",
          "case?id=c7",
          "subject?name=A7",
          "patterns",
          "patterns/novel",
          "patterns/concepts",
          "attributes",
          "similarity",
          "POST similarity/compare?one=c1&other=c2",
          "rules",
          "process",
          "versions",
          "quality",
          "monitor",
          "people",
          "data",
          "audit");

  private PageTimes() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    try (Scratch scratch = new Scratch()) {
      Map<String, String> waiting =
          Map.of(
              "small",
              fill(scratch.path.resolve("small"), REAL),
              "large",
              fill(scratch.path.resolve("large"), LARGE));
      try (Service small = Service.open(scratch.path.resolve("small"));
          Service large = Service.open(scratch.path.resolve("large"));
          Server server =
              new Server(
                  List.of(small, large),
                  ServerOptions.DEFAULT.onPort(0),
                  new PrintWriter(Writer.nullWriter()))) {
        String secret = Tokens.newSecret();
        for (Service each : List.of(small, large)) {
          each.tokens().begin(secret);
          each.sessions().open(secret, secret);
        }
        IntStream.range(0, LARGE / REAL).forEach(any -> large.indexSubjects());
        HttpClient client = HttpClient.newHttpClient();
        List<String> pages = PAGES.stream().filter(Pattern.compile(args[0]).asPredicate()).toList();
        for (int pass = 0; pass < 2; pass++) {
          for (String page : pages) {
            Map<String, DescriptiveStatistics> times = new TreeMap<>();
            for (long end = System.currentTimeMillis() + MILLIS;
                System.currentTimeMillis() < end; ) {
              for (String domain : waiting.keySet()) {
                times
                    .computeIfAbsent(domain, any -> new DescriptiveStatistics())
                    .addValue(
                        millis(
                            client,
                            server.address(),
                            secret,
                            domain,
                            page.replace("ID", waiting.get(domain))));
              }
            }
            double few = times.get("small").getPercentile(50);
            double many = times.get("large").getPercentile(50);
            if (pass > 0) {
              Patterns.print("| `%s` | %.1f | %.1f | %.1f |", page, few, many, many / few);
            }
          }
        }
      }
    }
  }

  private static double millis(
      HttpClient client, URI server, String session, String domain, String page)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(server.resolve("/w/" + domain + "/" + page.replace("POST ", "")))
            .method(page.startsWith("POST") ? "POST" : "GET", HttpRequest.BodyPublishers.noBody())
            .header("Cookie", "precedent" + server.getPort() + "=" + session)
            .header("Sec-Fetch-Site", "same-origin")
            .build();
    long start = System.nanoTime();
    HttpResponse<String> reply = client.send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IllegalStateException(page + ": " + reply.body());
    }
    return (System.nanoTime() - start) / 1e6;
  }

  /**
   * So many cases and decisions, of which a tenth wait. Past the first thousand the decisions are
   * copies in the store, for other assets. It gives one that waits.
   */
  private static String fill(Path folder, int size) throws IOException, SQLException {
    Random random = new Random(1);
    Files.createDirectories(folder.resolve("rules"));
    Files.writeString(folder.resolve(Domain.FILE), DOMAIN.formatted(folder.getFileName()));
    Files.writeString(
        folder.resolve("rules/hot.drl"),
        "rule Hot ruleflow-group \"revise\" when Problem( heat >= 90 ) then insert( new Review("
            + " \"Hot\" ) ); end");
    try (Writer out = Files.newBufferedWriter(folder.resolve("cases.csv"))) {
      out.write("id,asset,flow,head,heat,fluid,fault\n");
      for (int i = 0; i < size; i++) {
        double flow = 100 * random.nextDouble();
        out.write(
            "c%d,A%d,%s,%s,%s,%s,%s\n"
                .formatted(
                    i,
                    i / 5,
                    flow,
                    100 * random.nextDouble(),
                    100 * random.nextDouble(),
                    i % 2 == 0 ? "oil" : "water",
                    flow > 50 ? "worn" : "clogged"));
      }
    }
    try (Reasoner reasoner = Reasoner.open(folder);
        Connection store =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(Store.FILE));
        Statement sql = store.createStatement()) {
      for (int i = 0; i < REAL; i++) {
        reasoner.solve(
            Map.of(
                "asset",
                "A" + i / 5,
                "flow",
                100 * random.nextDouble(),
                "head",
                100 * random.nextDouble(),
                "heat",
                i % 100,
                "fluid",
                "oil"),
            "WO-" + i);
      }
      for (int copied = REAL; copied < size; copied += REAL) {
        sql.execute(
            "INSERT INTO decisions (number, id, status, knowledge, body, business_key, due, day, promise) SELECT number + %1$d, id || '-%1$d', status, knowledge, REPLACE(REPLACE(body, '\"asset\":\"A', '\"asset\":\"B%1$d-'), '\"WO-', '\"X%1$d-'), REPLACE(business_key, 'WO-', 'X%1$d-'), due, day, promise FROM decisions WHERE number <= %2$d"
                .formatted(copied, REAL));
      }
      return reasoner.reviews().byDeadline(0, 1).get(0).id();
    }
  }
}
