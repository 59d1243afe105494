package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Json;
import dev.precedent.testing.Api;
import dev.precedent.testing.Endpoint;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Takes the warranty example through a server that is killed during a call, during a wait and
 * between two approvals. {@code -Drounds=20} gives a longer form.
 */
class WarrantyIT {
  private static final int ROUNDS = Integer.getInteger("rounds", 1);

  @TempDir Path path;
  private Process node;
  private Api admin;
  private String url = "";
  private String token = "";

  @AfterEach
  void killTheNode() {
    if (node != null) {
      node.destroyForcibly().onExit().join();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void killsLoseNothingAndRepeatNoRecordedStep(boolean postgres) throws Exception {
    url = postgres ? Needs.postgres() : "";
    Folder folder = new Folder(path).copyOf(Path.of("examples/warranty"));
    folder.with(
        "domain.yaml",
        folder.text("domain.yaml").replace("timeLimit: 5, retries: 2", "timeLimit: 2, retries: 0"));
    AtomicBoolean killing = new AtomicBoolean();
    try (Endpoint orders =
        new Endpoint(
            request -> {
              if (killing.getAndSet(false)) {
                node.destroyForcibly().onExit().join();
              }
              return "404";
            })) {
      restart();
      admin.call("PUT addresses/orders", "{'url': '" + orders.url("/{serial}") + "'}").json();
      List<String> approvers =
          Stream.of("service", "finance")
              .map(
                  group ->
                      admin
                          .call(
                              "POST tokens",
                              "{'name': '%s-desk', 'role': 'reviewer', 'groups': ['%1$s']}"
                                  .formatted(group))
                          .json()
                          .get("token")
                          .asText())
              .toList();
      for (int round = 0; round < ROUNDS; round++) {
        killing.set(true);
        claim("claim " + round, approvers, orders);
      }
    }
  }

  private void claim(String key, List<String> approvers, Endpoint orders) throws Exception {
    String claim =
        "{'problem': {'serial': '%s', 'product': 'washer', 'symptom': 'no power'}}".formatted(key);
    assertThat(admin.call("POST decisions", claim, key).status()).isZero();
    restart();
    String id = admin.call("POST decisions", claim, key).id();
    String decision = "decisions/" + id;
    Waiting.until(
        () -> admin.call("GET " + decision).json().at("/process/waits/0/kind").asText(),
        "message"::equals);
    restart();
    admin
        .call(
            "POST " + decision + "/messages",
            "{'name': 'proof of purchase', 'findings': {'ageMonths': 8}}",
            key + " proof")
        .json();
    assertThat(admin.as(approvers.get(1)).all("reviews")).isEmpty();
    admin
        .as(approvers.get(0))
        .call("POST " + decision + "/review", "{'verdict': 'accept'}", key)
        .json();
    restart();
    admin
        .as(approvers.get(0))
        .call("POST " + decision + "/review", "{'verdict': 'accept'}", key)
        .json();
    assertThat(
            admin
                .as(approvers.get(0))
                .call("POST " + decision + "/review", "{'verdict': 'accept'}")
                .status())
        .isEqualTo(409);
    JsonNode done =
        admin
            .as(approvers.get(1))
            .call("POST " + decision + "/review", "{'verdict': 'accept'}")
            .json();

    assertThat(done.get("solution"))
        .hasToString("{\"part\":\"board\",\"cover\":\"full\",\"cost\":270.0}");
    assertThat(done.at("/process/tasks").findValuesAsText("name"))
        .containsExactly("orders", "proof of purchase");
    assertThat(admin.call("GET " + decision + "/replay").json().get("same").asBoolean()).isTrue();
    assertThat(orders.received)
        .as("the call that was cut short, and one more")
        .filteredOn(each -> each.key().startsWith(id))
        .map(Endpoint.Received::key)
        .containsExactly(id + "-look-up-1", id + "-look-up-1");
    assertThat(
            admin.all("events").stream()
                .filter(event -> event.get("decision").asText().equals(id))
                .map(event -> event.get("type").asText()))
        .containsExactly(
            "decision.made",
            "decision.resumed",
            "decision.resumed",
            "review.requested",
            "review.signed",
            "review.requested",
            "review.accepted",
            "decision.finished");
  }

  private void restart() throws IOException {
    killTheNode();
    node = JarIT.serve(path, url);
    JsonNode said = Json.read(node.inputReader(UTF_8).readLine(), JsonNode.class);
    token = said.path("token").asText(token);
    admin = new Api(URI.create(said.get("address").asText()), "warranty", token);
  }
}
