package dev.precedent.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.Role;
import dev.precedent.testing.Api;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Plant;
import dev.precedent.testing.Waiting;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An alarm, its renewal and the reports, through a server on PostgreSQL. */
class MonitoringApiTest {
  @TempDir Path path;

  @Test
  void aServerRaisesAnAlarmProposesARenewalAndPublishesItOnceApproved() {
    Plant.learned(path, "monitor: {renew: propose}");
    try (Service service = Service.open(path, Needs.postgres());
        Server server =
            new Server(
                List.of(service),
                ServerOptions.DEFAULT.onPort(0),
                new PrintWriter(new StringWriter()))) {
      Api admin =
          new Api(
              server.address(), "plant", service.tokens().create("owner", Role.ADMIN, "").token());
      List<Decision> made = new Plant().run(service.reasoner(Caller.NOBODY), 40, Plant::inverted);

      JsonNode report = admin.call("GET monitoring?by=site&period=day").json();
      assertThat(report.get("outcomes").asInt()).isEqualTo(40);
      assertThat(report.get("accuracy").asDouble()).isLessThan(0.3);
      assertThat(report.at("/alarms/0").properties())
          .extracting(Map.Entry::getKey)
          .contains("kind", "since", "message");
      assertThat(admin.call("GET events?type=alarm.").json().get("items")).isNotEmpty();
      assertThat(admin.call("GET /metrics").text())
          .contains("precedent_live_outcomes{domain=\"plant\"} 40")
          .containsPattern("precedent_alarms\\S+ [1-9]");
      assertThat(
              admin
                  .call("GET decision-export?format=jsonl&rule=review+while+an+alarm+holds")
                  .text()
                  .lines())
          .hasSizeBetween(20, 39);

      Waiting.until(
          () -> admin.call("GET renewals").json().get("items"), items -> !items.isEmpty());
      assertThat(admin.call("GET renewals/1/shadow").json().has("conclusion")).isTrue();
      String candidate =
          admin
              .call("POST renewals/1/approval", "{'reason': 'Agreed'}")
              .json()
              .get("candidate")
              .asText();
      assertThat(admin.call("GET knowledge").json().at("/published/version").asText())
          .isEqualTo(candidate)
          .isEqualTo(Knowledge.read(path).version());
      assertThat(admin.call("GET monitoring").json().get("alarms")).isEmpty();
      assertThat(admin.call("GET report").text()).contains("Agreed", "owner", "alarm.raised");
      assertThat(admin.call("POST renewals/1/undoing", "{}").json().get("status").asText())
          .isEqualTo("undone");

      admin
          .call("POST comparisons", "{'first': 'current', 'second': 'authored', 'problems': 3}")
          .json();
      assertThat(
              admin
                  .call("POST comparisons/1/choices", "{'place': 1, 'choice': 'left'}")
                  .json()
                  .at("/items/0/remaining")
                  .asInt())
          .isEqualTo(2);
      made.stream().skip(37).forEach(each -> service.erase(each.id(), "owner"));
      assertThat(admin.call("GET comparisons").json().at("/items/0/problems").asInt())
          .isLessThan(3);
      assertThat(admin.call("GET monitoring").json().get("outcomes").asInt()).isEqualTo(37);
      assertThat(admin.call("POST runs", "{'items': [{}]}").text())
          .contains("a learning run needs");
      assertThat(admin.call("POST runs", admin.call("GET runs").text()).json().get("added").asInt())
          .isZero();
    }
  }
}
