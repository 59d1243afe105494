package dev.precedent.server;

import static dev.precedent.server.RunningServer.PROBLEM;
import static dev.precedent.server.RunningServer.cookie;
import static dev.precedent.server.RunningServer.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.MACSigner;
import dev.precedent.model.Role;
import dev.precedent.testing.Api;
import dev.precedent.testing.Browser;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in and calling by the word of an OpenID Connect provider. */
class IdentityProviderTest {
  private static final Map<String, Object> ENGINEER =
      Map.of("groups", List.of("staff", "cn=engineers,o=plant"));

  private LoopbackProvider provider;
  private RunningServer running;

  @BeforeEach
  void serve(@TempDir Path path) throws IOException {
    provider = new LoopbackProvider();
    OidcOptions oidc =
        new OidcOptions(
            provider.issuer(),
            new OidcOptions.Client(
                LoopbackProvider.CLIENT, LoopbackProvider.SECRET, null, List.of("groups")),
            LoopbackProvider.AUDIENCE,
            new OidcOptions.Claims(
                "sub",
                List.of("groups", "realm_access.roles"),
                Stream.of(
                        "*:asker=staff",
                        "pumps:reviewer=cn=engineers,o=plant",
                        "fans:admin=fan-owners",
                        "pumps:caller=engine")
                    .map(OidcOptions.Grant::parse)
                    .toList()));
    running = new RunningServer(path, new AccessOptions(List.of(), false, oidc));
    assertThat(oidc.toString()).doesNotContain(LoopbackProvider.SECRET);
  }

  @AfterEach
  void stop() {
    running.close();
    provider.close();
  }

  @Test
  void aBearerHasTheHighestRoleThatItsClaimsGiveInTheDomainAndElseNone() {
    assertThat(statuses(ENGINEER)).containsExactly(200, 200, 200, 403);
    assertThat(statuses(Map.of("realm_access", Map.of("roles", List.of("engine")))))
        .containsExactly(200, 200, 403, 403);
    assertThat(statuses(Map.of("groups", "staff"))).containsExactly(200, 403, 403, 403);
    assertThat(statuses(Map.of("groups", List.of("fan-owners", "admin"), "roles", "engine")))
        .containsOnly(403);
    assertThat(statuses(Map.of())).containsOnly(403);
  }

  @Test
  void aBearersNameIsNoTokensName() {
    String id = running.as("u17", Role.ASKER).call("POST decisions", PROBLEM).id();
    Api bearer = running.api(provider.jwt(Map.of("groups", "staff")));

    assertThat(bearer.call("GET decisions/" + id).status()).isEqualTo(404);
    bearer.call("POST decisions", PROBLEM).json();
    assertThat(running.service.events().after(0, 9, List.of("decision.made")).items())
        .map(each -> each.by())
        .containsExactly("u17", "oidc:u17");
    assertThatThrownBy(() -> running.as("oidc:u17", Role.ASKER))
        .hasMessageContaining("the name of a token");
  }

  @Test
  void aBearerTokenWithAnyFaultIsRefused() throws JOSEException {
    JWSObject shared = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), provider.claims(ENGINEER));
    shared.sign(new MACSigner(provider.key.toRSAPublicKey().getEncoded()));
    Stream<String> forged =
        Stream.of(
            "a.b.c",
            "e30.e30.",
            shared.serialize(),
            new PlainObject(provider.claims(ENGINEER)).serialize(),
            provider.jwt(ENGINEER, LoopbackProvider.newKey("first")),
            provider.jwt(ENGINEER, LoopbackProvider.newKey("other")),
            provider.jwt(ENGINEER, LoopbackProvider.newKey("third")));
    Stream<String> faulty =
        Stream.of(
                Map.entry("iss", "https://other.example"),
                Map.entry("aud", LoopbackProvider.CLIENT),
                Map.entry("aud", ""),
                Map.entry("exp", 1000),
                Map.entry("exp", ""),
                Map.entry("nbf", 99_999_999_999L),
                Map.entry("sub", ""),
                Map.entry("sub", "a\nb"))
            .map(change -> provider.jwt(engineerWith(change.getKey(), change.getValue())));

    assertThat(
            Stream.concat(forged, faulty)
                .map(jwt -> running.api(jwt).call("GET decisions").status()))
        .containsOnly(401);
    assertThat(statuses(ENGINEER)).startsWith(200);
  }

  @Test
  void aNewKeyIsFetchedAndTheKnownOneOutlastsTheProvider() {
    assertThat(statuses(ENGINEER)).startsWith(200);
    provider.key = LoopbackProvider.newKey("second");
    assertThat(statuses(ENGINEER)).startsWith(200);
    provider.close();
    assertThat(statuses(ENGINEER)).startsWith(200);
  }

  @Test
  void whileTheProviderIsAwayTheServersOwnTokensWork() {
    provider.close();

    assertThat(statuses(ENGINEER)).containsOnly(503);
    assertThat(running.send("GET /signin/provider", "").statusCode()).isEqualTo(503);
    assertThat(running.as("engine", Role.CALLER).call("GET decisions").status()).isEqualTo(200);
    assertThat(running.log.toString()).containsOnlyOnce("the identity provider failed");
  }

  @Test
  void aPersonSignsInWithTheirRoleUntilTheirNameIsRevoked() {
    provider.person = ENGINEER;
    assertThat(running.send("GET /signin?next=/w/pumps/cases", "").body())
        .contains("/signin/provider?next=%2Fw%2Fpumps%2Fcases");
    HttpResponse<String> begun = running.send("GET /signin/provider?next=/w/pumps/cases", "");
    assertThat(header(begun, "Location")).contains("code_challenge_method=S256", "scope=openid");

    HttpResponse<String> welcome = running.page(answerTo(begun), cookie(begun), "");

    assertThat(header(welcome, "Location")).isEqualTo("/w/pumps/cases");
    assertThat(running.page("GET /w/pumps/cases", cookie(welcome), "").body()).contains("oidc:u17");
    assertThat(running.page("GET /w/pumps/rules", cookie(welcome), "").statusCode()).isEqualTo(403);
    assertThat(running.service.tokens().list()).isEmpty();
    running.service.tokens().revoke("oidc:u17", "");
    assertThat(running.page("GET /w/pumps/cases", cookie(welcome), "").statusCode()).isEqualTo(303);
  }

  @Test
  void aBrowserGoesToTheProviderAndComesBackToItsPage() {
    provider.person = ENGINEER;
    try (Browser browser = new Browser()) {
      browser
          .open(running.server.address() + "/w/pumps/reviews")
          .press("Sign in with your work account")
          .sees("Nothing is waiting")
          .sees("oidc:u17");
      assertThat(browser.errors()).isEmpty();
    }
  }

  @Test
  void anAnswerCountsOnceAndOnlyInTheBrowserThatAsked() {
    provider.person = ENGINEER;
    HttpResponse<String> begun = running.send("GET /signin/provider?next=//other.example", "");
    HttpResponse<String> other = running.send("GET /signin/provider", "");
    String answer = answerTo(begun);
    String stolenCode =
        answerTo(begun)
            .replaceFirst("&state=.*", answerTo(other).replaceFirst(".*&state=", "&state="));

    assertThat(running.page(answer, "", "").statusCode()).isEqualTo(400);
    assertThat(running.page(answer, cookie(other), "").statusCode()).isEqualTo(400);
    assertThat(running.page(stolenCode, cookie(other), "").statusCode()).isEqualTo(401);
    assertThat(running.page(answer.replace("code=", "error="), cookie(begun), "").statusCode())
        .isEqualTo(401);
    assertThat(header(running.page(answer, cookie(begun), ""), "Location"))
        .isEqualTo("/w/pumps/diagnose");
    assertThat(running.page(answer, cookie(begun), "").statusCode()).isEqualTo(401);
  }

  @Test
  void anIdTokenWithAFaultOrWithoutARoleOpensNoSession() {
    assertThat(
            Stream.of(
                    engineerWith("nonce", "other"),
                    engineerWith("nonce", ""),
                    engineerWith("aud", "other"),
                    engineerWith("exp", 1000),
                    engineerWith("iss", "https://other.example"),
                    engineerWith("groups", "visitors"))
                .map(
                    person -> {
                      provider.person = person;
                      HttpResponse<String> begun = running.send("GET /signin/provider", "");
                      return running.page(answerTo(begun), cookie(begun), "").statusCode();
                    }))
        .containsExactly(401, 401, 401, 401, 401, 403);
    assertThat(running.service.events().after(0, 9, List.of("token.")).items()).isEmpty();
  }

  @Test
  void serveRefusesSettingsThatCannotWorkOrAreUnsafe() {
    Map.of(
            "--oidc-audience=api", "need --oidc-issuer",
            "--oidc-issuer=https://id.example --oidc-audience=api", "Add --oidc-grant",
            "--oidc-issuer=https://id.example --oidc-audience=api --oidc-grant=pumps:boss=a",
                "DOMAIN:ROLE=VALUE",
            "--oidc-issuer=https://id.example --oidc-grant=*:asker=a", "needs a client id",
            "--oidc-issuer=http://id.example --oidc-audience=api --oidc-grant=*:asker=a",
                "https://")
        .forEach(
            (options, advice) ->
                assertThat(Output.of((Object[]) ("serve none " + options).split(" ", -1)).err())
                    .contains(advice));
  }

  /** The request with which the provider sends the browser back. */
  private String answerTo(HttpResponse<String> begun) {
    return "GET " + header(running.send("GET " + header(begun, "Location"), ""), "Location");
  }

  private List<Integer> statuses(Map<String, Object> claims) {
    Api bearer = running.api(provider.jwt(claims));
    return Stream.of("decisions", "events", "cases", "tokens")
        .map(list -> bearer.call("GET " + list).status())
        .toList();
  }

  private static Map<String, Object> engineerWith(String claim, Object value) {
    Map<String, Object> claims = new HashMap<>(ENGINEER);
    claims.put(claim, value);
    return claims;
  }
}
