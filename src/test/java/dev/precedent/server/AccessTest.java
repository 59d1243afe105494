package dev.precedent.server;

import static dev.precedent.server.RunningServer.PROBLEM;
import static dev.precedent.server.RunningServer.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.model.Role;
import dev.precedent.model.access.RoleException;
import dev.precedent.model.history.Event;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Waiting;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an asker, a stranger and another site get to see, and what is noted of those who read. */
class AccessTest {
  private static final String APP = "https://app.example.org";

  @TempDir Path path;
  private RunningServer running;

  @AfterEach
  void stop() {
    running.close();
  }

  @Test
  void toAnAskerAnothersDecisionDoesNotExist() {
    running = new RunningServer(path, AccessOptions.DEFAULT);
    Api asker = running.as("kiosk", Role.ASKER);
    Api caller = running.as("engine", Role.CALLER);
    String keyed = PROBLEM.replaceFirst("}$", ", 'businessKey': 'order'}");
    String own =
        asker
            .call(
                "POST decisions/" + asker.call("POST decisions", keyed).id() + "/answers",
                "{'problem': {'flow': 110}}")
            .id();
    String other = running.as("portal", Role.ASKER).call("POST decisions", keyed).id();
    Stream.of(own, other)
        .forEach(id -> caller.call("POST decisions/" + id + "/confirmation").json());
    String cookie = running.signIn(asker);

    assertThat(asker.call("GET decisions/" + other).text())
        .isEqualTo(asker.call("GET decisions/absent").text().replace("absent", other));
    assertThat(asker.call("POST decisions/" + other + "/answers", PROBLEM).status()).isEqualTo(404);
    assertThat(Stream.of(own, other))
        .allMatch(id -> asker.call("POST decisions/" + id + "/confirmation").status() == 403);
    assertThat(asker.all("decisions?businessKey=order&limit=1")).hasSize(2);
    assertThat(caller.all("decisions")).hasSize(3);
    assertThat(caller.call("GET decisions/" + own).text()).contains(other);
    assertThat(asker.call("GET decisions/" + own).json().toString()).doesNotContain(other);
    assertThat(
            Stream.of(
                "GET decisions/",
                "GET diagnose?from=",
                "POST diagnose/preview?from=",
                "POST diagnose?replace=yes&v.flow=1&from="))
        .allMatch(
            call ->
                running.page(call.replace(" ", " /w/pumps/") + other, cookie, "").statusCode()
                    == 404);
    assertThat(running.page("GET /w/pumps/decisions", cookie, "").body())
        .contains(own)
        .doesNotContain(other);
    assertThat(running.page("GET /w/pumps/decisions/" + own, cookie, "").body())
        .contains("Confirmed by engine")
        .doesNotContain("/confirm", "/supersede", "/process");

    var library = running.service.reasoner(new Caller("kiosk", "", Role.ASKER));
    assertThat(library.decisions().latest(9)).hasSize(2);
    assertThatThrownBy(() -> library.decisions().replay(other)).hasMessageContaining("no decision");
    assertThatThrownBy(library.reviews()::list).isInstanceOf(RoleException.class);
    assertThatThrownBy(() -> library.confirm(own, Map.of())).isInstanceOf(RoleException.class);
  }

  @Test
  void theApisDescriptionHasValuesOnlyForThoseWithAToken() {
    running =
        new RunningServer(
            Folder.pumps(path)
                .with(
                    "domain.yaml",
                    Folder.PUMPS
                        .replace("range: [0, 500]", "range: [0, 517], valid: [0, 913]")
                        .replace(
                            "solution:",
                            "  parts: {type: set, values: [impeller, bearing]}\nsolution:")),
            ServerOptions.DEFAULT);
    String[] values = {"517", "913", "medium", "acid", "impeller", "double"};
    Api asker = running.as("kiosk", Role.ASKER);

    Api.Reply open = running.api("").call("GET /openapi.json");

    assertThat(open.text()).doesNotContain(values);
    assertThat(
            open.json()
                .at("/components/schemas/pumps.Problem/properties/parts/anyOf/0/items/type")
                .asText())
        .isEqualTo("string");
    assertThat(running.api("wrong").call("GET /openapi.json").text()).doesNotContain(values);
    assertThat(asker.call("GET /openapi.json").text()).contains(values);
    assertThat(running.page("GET /openapi.json", running.signIn(asker), "").body())
        .contains(values);
  }

  @Test
  void onlyANamedOriginMayCallTheApiAndNothingElse() {
    running =
        new RunningServer(
            path, new AccessOptions(List.of("https://App.example.org:443/"), false, null));
    String api = " /api/v1/domains/pumps/decisions";
    String allowed = "Access-Control-Allow-Origin";

    HttpResponse<String> preflight = running.send("OPTIONS" + api, "", "Origin", APP);
    HttpResponse<String> refused = running.send("GET" + api, "", "Origin", APP);

    assertThat(preflight.statusCode()).isEqualTo(204);
    assertThat(header(preflight, "Access-Control-Allow-Headers"))
        .contains("Authorization", "Idempotency-Key");
    assertThat(header(preflight, "Access-Control-Allow-Credentials")).isEmpty();
    assertThat(refused.statusCode() + " " + header(refused, allowed)).isEqualTo("401 " + APP);
    assertThat(header(running.send("OPTIONS" + api, "", "Origin", APP + ".example.com"), allowed))
        .isEmpty();
    assertThat(header(running.send("GET /w/pumps/diagnose", "", "Origin", APP), allowed)).isEmpty();
    assertThat(Output.of("serve", path, "--allow-origin", "*").err()).contains("no wildcard");
  }

  @Test
  void readsAreAuditedApartFromTheFeedAndErasedWithWhatWasRead() {
    running = new RunningServer(path, new AccessOptions(List.of(), true, null));
    String id = running.service.reasoner(Caller.NOBODY).solve(Map.of("flow", 100)).id();
    Api admin = running.as("admin", Role.ADMIN);
    List<String> ofDecision =
        List.of(
            "decisions",
            "decisions/" + id,
            "decisions/" + id + "/replay",
            "decisions/" + id + "/explanation",
            "/w/pumps/decisions",
            "/w/pumps/decisions/" + id,
            "/w/pumps/diagnose?from=" + id);
    List<String> ofCase =
        List.of("cases", "cases/a", "cases/a/history", "/w/pumps/cases", "/w/pumps/case?id=a");

    for (String address : Stream.concat(ofDecision.stream(), ofCase.stream()).toList()) {
      String name = "reader-" + running.service.tokens().list().size();
      Api reader = running.as(name, Role.REVIEWER);
      assertThat(
              address.startsWith("/")
                  ? running.page("GET " + address, running.signIn(reader), "").statusCode()
                  : reader.call("GET " + address).status())
          .isEqualTo(200);
      assertThat(reads())
          .as(address)
          .filteredOn(each -> each.by().equals(name))
          .anyMatch(
              each ->
                  ofCase.contains(address)
                      ? each.subject().equals("a")
                      : each.decision().equals(id));
    }

    assertThat(admin.all("events")).hasSize(1);
    assertThat(running.service.events().about("a")).isEmpty();
    Stream.of(id, "a").forEach(erased -> running.service.erase(erased, ""));
    running.service.events().noteReads("late", List.of(id), List.of("a"));
    assertThat(reads()).noneMatch(each -> each.subject().equals("a") || each.decision().equals(id));
  }

  @Test
  void anExpiredTokenIsRefusedAndReadsAreNotAuditedUnlessAsked() {
    running = new RunningServer(path, AccessOptions.DEFAULT);
    Api admin = running.as("admin", Role.ADMIN);
    Api brief =
        admin.as(
            admin
                .call("POST tokens", "{'name': 'brief', 'role': 'reviewer', 'expires': '3s'}")
                .json()
                .get("token")
                .asText());
    admin.call("GET cases").json();

    Waiting.until(() -> admin.all("audit?type=token.expired"), events -> !events.isEmpty());

    assertThat(brief.call("GET cases").status()).isEqualTo(401);
    assertThat(admin.call("DELETE tokens/admin").status()).isEqualTo(409);
    assertThat(reads()).isEmpty();
  }

  private List<Event> reads() {
    return running.service.events().after(0, 1000, List.of("case.read", "read.")).items();
  }
}
