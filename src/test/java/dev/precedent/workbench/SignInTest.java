package dev.precedent.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.model.Role;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.testing.Folder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets into the workbench, and from where. */
class SignInTest {
  private static final Map<String, String> OWN_PAGE =
      Map.of("Sec-Fetch-Site", "same-origin", "HX-Request", "true");

  private final HttpClient client = HttpClient.newHttpClient();
  private final StringWriter log = new StringWriter();
  private Service service;
  private Server server;

  @BeforeEach
  void serve(@TempDir Path path) {
    service = Service.open(Folder.pumps(path).path());
    server = new Server(List.of(service), ServerOptions.DEFAULT.onPort(0), new PrintWriter(log));
  }

  @AfterEach
  void stop() {
    server.close();
    service.close();
  }

  @Test
  void everyScreenNeedsASessionOfItsRoleAndEveryPostOneOfOurPages() {
    Map<Role, String> cookies = new EnumMap<>(Role.class);
    Stream.of(Role.values()).forEach(role -> cookies.put(role, signIn(role)));
    for (Screen screen : Screen.ALL) {
      String call = screen.method() + " /w/pumps" + screen.path().replace("{id}", "x");
      assertThat(send(call, "", OWN_PAGE, "").statusCode()).as(call).isEqualTo(401);
      cookies.forEach(
          (role, cookie) -> {
            if (!role.includes(screen.role())) {
              assertThat(send(call, cookie, OWN_PAGE, "").statusCode())
                  .as(call + " as " + role)
                  .isEqualTo(403);
            }
          });
      for (Map<String, String> foreign :
          List.of(
              Map.of("Sec-Fetch-Site", "cross-site"),
              Map.of("Sec-Fetch-Site", "same-site"),
              Map.of("Origin", "http://other.example"),
              Map.<String, String>of())) {
        if (screen.method().equals("POST")) {
          assertThat(send(call, cookies.get(Role.ADMIN), foreign, "").statusCode())
              .as(call + " " + foreign)
              .isEqualTo(403);
        }
      }
    }
    assertThat(
            send("GET /api/v1/domains/pumps/cases", cookies.get(Role.ADMIN), OWN_PAGE, "")
                .statusCode())
        .isEqualTo(401);
  }

  @Test
  void aSessionEndsWithItsTokenOrBySigningOutAndLeadsNowhereElse() {
    String token = service.tokens().create("desk", Role.CALLER, "").token();
    assertThat(send("POST /signin", "", OWN_PAGE, "token=wrong").statusCode()).isEqualTo(401);
    HttpResponse<String> welcome =
        send(
            "POST /signin",
            "",
            Map.of("Origin", server.address().toString()),
            "next=//other.example&token=" + token);
    assertThat(welcome.headers().firstValue("Location")).contains("/w/pumps/diagnose");
    assertThat(welcome.headers().firstValue("Set-Cookie").orElseThrow())
        .contains("HttpOnly", "SameSite=Lax")
        .doesNotContain(token);

    HttpResponse<String> page = send("GET /w/pumps/diagnose", cookie(welcome), Map.of(), "");
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    assertThat(page.body()).doesNotContain("/rules", "/reviews");
    service.tokens().revoke("desk", "");
    assertThat(send("GET /w/pumps/diagnose", cookie(welcome), Map.of(), "").statusCode())
        .isEqualTo(303);

    String cookie = signIn(Role.REVIEWER);
    send("POST /signout", cookie, OWN_PAGE, "");
    assertThat(send("GET /w/pumps/cases", cookie, OWN_PAGE, "").statusCode()).isEqualTo(401);
  }

  @Test
  void aFormSentTwiceCountsOnceAndAStaleOneNotAtAll() {
    String cookie = signIn(Role.ADMIN);
    Function<String, HttpResponse<String>> post =
        line ->
            send(
                "POST /w/pumps/" + line.substring(0, line.indexOf(' ')),
                cookie,
                OWN_PAGE,
                line.substring(line.indexOf(' ') + 1));
    Stream.of(
            "nonce=1&v.flow=120",
            "nonce=1&v.flow=120",
            "nonce=2&v.flow=120",
            "nonce=2&v.flow=secret")
        .forEach(form -> post.apply("diagnose " + form).body());
    assertThat(service.reasoner(Caller.NOBODY).decisions().latest(9)).hasSize(2);

    assertThat(post.apply("case id=a&revision=1&v.flow=7").statusCode()).isEqualTo(200);
    assertThat(post.apply("case id=a&revision=1&v.flow=8").statusCode()).isEqualTo(409);
    assertThat(post.apply("maintenance/apply basis=earlier").statusCode()).isEqualTo(409);
    assertThat(post.apply("rules/publish file.domain.yaml=mine&base.domain.yaml=earlier").body())
        .contains("has been published anew");
    assertThat(post.apply("rules/check file.../x.drl=a").statusCode()).isEqualTo(400);
    assertThat(post.apply("diagnose v.flow=%zz").statusCode()).isEqualTo(400);
    assertThat(log.toString()).doesNotContain("secret");
  }

  private String signIn(Role role) {
    return cookie(
        send(
            "POST /signin",
            "",
            OWN_PAGE,
            "token=" + service.tokens().create(role.toString(), role, "").token()));
  }

  private static String cookie(HttpResponse<String> reply) {
    return reply.headers().firstValue("Set-Cookie").orElseThrow().replaceFirst(";.*", "");
  }

  private HttpResponse<String> send(
      String call, String cookie, Map<String, String> headers, String form) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server.address() + call.substring(call.indexOf(' ') + 1)))
            .version(HttpClient.Version.HTTP_1_1)
            .method(call.substring(0, call.indexOf(' ')), HttpRequest.BodyPublishers.ofString(form))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .header("Cookie", cookie);
    headers.forEach(request::header);
    return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}
