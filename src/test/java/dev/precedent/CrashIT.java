package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Json;
import dev.precedent.support.Background;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import dev.precedent.testing.Receiver;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills servers under load. Clients repeat each call with its key until it is acknowledged, as a
 * process engine would, while an administrator imports, publishes, maintains and erases. Now and
 * then SQLite can write no byte, as on a full disk, and PostgreSQL crashes or fails over. {@code
 * -Dkills=500} gives a longer form, and {@code -Dseed} other moments.
 */
class CrashIT {
  private static final int KILLS = Integer.getInteger("kills", 1);
  private static final int CLIENTS = 4;
  private static final int ROWS = 300;

  @TempDir Path path;
  private final List<Node> nodes = new CopyOnWriteArrayList<>();
  private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
  private final Set<String> reviewed = ConcurrentHashMap.newKeySet();
  private final Set<String> imported = ConcurrentHashMap.newKeySet();
  private final AtomicInteger calls = new AtomicInteger();

  /** Held for reading by each call, so that a failover loses only what the test knows of. */
  private final ReadWriteLock calling = new ReentrantReadWriteLock(true);

  private volatile boolean ending;
  private String token = "";

  private record Node(Process process, URI address) {}

  @BeforeEach
  void makeADomainWhoseAnswersAreAllReviewed() {
    Folder.pumps(path)
        .with(
            "domain.yaml",
            Folder.PUMPS + "revise: {reviewUncalibrated: true, minSimilarity: 0, deadline: 1 s}")
        .with("rules/maintain.drl", "");
  }

  @AfterEach
  void killTheNodes() {
    ending = true;
    nodes.forEach(node -> node.process.destroyForcibly().onExit().join());
  }

  @Test
  @Timeout(value = 6, unit = TimeUnit.HOURS)
  void oneNodeOnSqlite() throws Exception {
    survive("", 1);
  }

  @Test
  @Timeout(value = 6, unit = TimeUnit.HOURS)
  void twoNodesOnPostgresWhichAlsoCrashes() throws Exception {
    survive(Needs.postgres(), 2);
  }

  private void survive(String url, int count) throws Exception {
    for (int i = 0; i < count; i++) {
      nodes.add(start(url));
    }
    try (Receiver receiver = new Receiver()) {
      api(0).call("POST webhooks", "{'name': 'engine', 'url': '" + receiver.url() + "'}").json();
      List<Background<Integer>> clients =
          IntStream.rangeClosed(0, CLIENTS)
              .mapToObj(i -> Background.start(() -> i < CLIENTS ? work(i) : administer()))
              .toList();
      Random random = new Random(Long.getLong("seed", 7));
      for (int kill = 0; kill < KILLS; kill++) {
        awaitMore(10 + random.nextInt(40), clients);
        nodes.get(kill % count).process.destroyForcibly().waitFor();
        nodes.set(kill % count, start(url));
        if (kill % 5 == 0) {
          awaitMore(10, clients);
          if (url.isEmpty()) {
            fillTheDisk();
          } else {
            postgres("crash");
          }
        }
        if (kill % 50 == 0 && !url.isEmpty()) {
          awaitMore(10, clients);
          failOver();
        }
      }
      awaitMore(10, clients);
      ending = true;
      clients.forEach(Background::get);
      Waiting.until(
          () ->
              nodes.stream()
                  .allMatch(
                      node -> new Api(node.address, "", "").call("GET /health").status() == 200),
          ready -> ready);
      verify(receiver);
    }
    nodes.get(0).process.destroy();
    nodes.get(0).process.waitFor();
    assertThat(Files.readAllLines(path.resolve("log"))).last().asString().contains("\"stopped\"");
  }

  /** Every write to a file fails for a moment, since it is past the process's limit. */
  private void fillTheDisk() {
    String pid = Long.toString(nodes.get(0).process.pid());
    run("prlimit", "--pid", pid, "--fsize=1:");
    Waiting.until(() -> api(0).call("HEAD /health").status(), status -> status == 503);
    run("prlimit", "--pid", pid, "--fsize=unlimited:");
  }

  /** The standby lacks a decision and its case, which both nodes have seen. */
  private void failOver() {
    calling.writeLock().lock();
    try {
      postgres("standby");
      String key = "lost " + calls.get();
      String lost = insist("POST decisions", "{'problem': {'flow': 7, 'head': 7}}", key).id();
      insist("POST decisions/" + lost + "/review", "{'verdict': 'accept'}", "verdict " + key)
          .json();
      Supplier<String> cited =
          () ->
              insist("POST retrievals", "{'problem': {'flow': 7, 'head': 7}}", "")
                  .json()
                  .toString();
      assertThat(List.of(cited.get(), cited.get())).allMatch(text -> text.contains(lost));
      postgres("failover");
      assertThat(List.of(cited.get(), cited.get())).noneMatch(text -> text.contains(lost));
    } finally {
      calling.writeLock().unlock();
    }
  }

  private static void postgres(String command) {
    run(".ci/postgres", command);
  }

  private static void run(Object... command) {
    Output output = Output.exec(Path.of("").toAbsolutePath(), Map.of(), command);
    assertThat(output.status()).as(output.err()).isZero();
  }

  private void verify(Receiver receiver) {
    Api api = api(0);
    Waiting.until(
        () -> api.all("reviews"),
        waiting -> waiting.stream().noneMatch(each -> each.get("escalated").isNull()));
    List<JsonNode> events = api.all("events");
    Function<String, List<String>> decisions =
        type ->
            events.stream()
                .filter(event -> event.get("type").asText().equals(type))
                .map(event -> event.get("decision").asText())
                .toList();

    assertThat(
            api.all("decisions").stream()
                .collect(
                    Collectors.toMap(
                        each -> each.get("businessKey").asText(), each -> each.get("id").asText())))
        .isEqualTo(acknowledged);
    assertThat(decisions.apply("decision.made"))
        .containsExactlyInAnyOrderElementsOf(acknowledged.values());
    assertThat(decisions.apply("review.accepted")).containsExactlyInAnyOrderElementsOf(reviewed);
    assertThat(decisions.apply("review.escalated"))
        .doesNotHaveDuplicates()
        .containsAll(acknowledged.values().stream().filter(id -> !reviewed.contains(id)).toList());
    assertThat(
            api.all("cases").stream()
                .skip(3)
                .map(each -> each.get("id").asText())
                .sorted()
                .toList())
        .isEqualTo(Stream.concat(reviewed.stream(), imported.stream()).sorted().toList());
    assertThat(reviewed)
        .allMatch(id -> api.call("GET cases/" + id + "/history").json().get("items").size() == 1);
    Set<Long> ids =
        events.stream().map(event -> event.get("id").asLong()).collect(Collectors.toSet());
    Waiting.until(
        () ->
            receiver.taken.stream()
                .map(each -> each.event().get("id").asLong())
                .collect(Collectors.toSet()),
        taken -> taken.containsAll(ids));
    assertThat(
            receiver.taken.stream()
                .map(
                    each ->
                        Stream.of("id", "type", "decision")
                            .map(field -> each.event().path(field).asText())
                            .toList())
                .distinct()
                .map(event -> event.get(0)))
        .doesNotHaveDuplicates();
    System.out.printf(
        "%d kills: %d imported cases, %d decisions, %d reviews and %d events, none lost%n",
        KILLS, imported.size(), acknowledged.size(), reviewed.size(), ids.size());
  }

  private void awaitMore(int decisions, List<Background<Integer>> clients) {
    int wanted = acknowledged.size() + decisions;
    Waiting.until(
        acknowledged::size,
        count -> count >= wanted || clients.stream().anyMatch(client -> client.awaitEnd(0)));
  }

  /**
   * Each round imports some rows, erases one of them, publishes, and applies maintenance that has
   * no rule.
   */
  private int administer() {
    int round = 0;
    for (; !ending; round++) {
      String prefix = "r" + round + "-";
      List<String> ids = IntStream.range(0, ROWS).mapToObj(i -> prefix + i).toList();
      insist(
              "POST imports",
              ids.stream()
                  .map(id -> id + ",499,199,high,acid,1,double\n")
                  .collect(joining("", "id,flow,head,wear,fluid,power,seal\n", "")),
              "import " + round)
          .json();
      imported.addAll(ids.subList(1, ROWS));
      assertThat(insist("POST erasures", "{'id': '" + ids.get(0) + "'}", "").status())
          .isIn(200, 404);
      insist("POST knowledge", "", "").json();
      insist("POST maintenance", "{'apply': true}", "maintenance " + round).json();
      LockSupport.parkNanos(1_000_000_000);
    }
    return round;
  }

  /** Every other decision is reviewed, and the rest are left to their deadline. */
  private int work(int client) {
    int made = 0;
    for (; !ending; made++) {
      String key = client + "-" + made;
      String id =
          insist(
                  "POST decisions",
                  "{'problem': {'flow': %d, 'head': %d}, 'businessKey': '%s'}"
                      .formatted(made % 500, client, key),
                  key)
              .id();
      acknowledged.put(key, id);
      if (made % 2 == 0) {
        reviewed.add(
            insist("POST decisions/" + id + "/review", "{'verdict': 'accept'}", "verdict " + key)
                .id());
      }
    }
    return made;
  }

  private Api.Reply insist(String route, String body, String key) {
    calling.readLock().lock();
    try {
      return Waiting.until(
          () -> api(calls.incrementAndGet() % nodes.size()).call(route, body, key),
          reply -> reply.status() != 0 && reply.status() != 503);
    } finally {
      calling.readLock().unlock();
    }
  }

  private Api api(int node) {
    return new Api(nodes.get(node).address, "pumps", token);
  }

  private Node start(String url) throws IOException {
    Process process = JarIT.serve(path, url);
    JsonNode said = Json.read(process.inputReader(UTF_8).readLine(), JsonNode.class);
    assertThat(said.has("token"))
        .as("only the first start gives a token: %s", said)
        .isEqualTo(token.isEmpty());
    token = said.path("token").asText(token);
    return new Node(process, URI.create(said.get("address").asText()));
  }
}
