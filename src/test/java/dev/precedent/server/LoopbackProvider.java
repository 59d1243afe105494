package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.precedent.model.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * An OpenID Connect provider that signs in whoever comes, and checks the client's secret and PKCE.
 */
final class LoopbackProvider implements AutoCloseable {
  static final String CLIENT = "workbench";
  static final String SECRET = "client-secret";
  static final String AUDIENCE = "precedent-api";

  /** What the next ID token says, in place of the usual. */
  volatile Map<String, Object> person = Map.of();

  volatile RSAKey key = newKey("first");

  private final HttpServer http;
  private final Map<String, Map<String, List<String>>> codes = new ConcurrentHashMap<>();

  LoopbackProvider() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext(
        "/.well-known/openid-configuration",
        call ->
            reply(
                call,
                200,
                Map.of(
                    "issuer",
                    issuer(),
                    "authorization_endpoint",
                    issuer() + "/authorize",
                    "token_endpoint",
                    issuer() + "/token",
                    "jwks_uri",
                    issuer() + "/keys",
                    "subject_types_supported",
                    List.of("public"))));
    http.createContext("/keys", call -> reply(call, 200, new JWKSet(key).toJSONObject()));
    http.createContext("/authorize", this::authorize);
    http.createContext("/token", this::token);
    http.start();
  }

  static RSAKey newKey(String id) {
    try {
      return new RSAKeyGenerator(2048).keyID(id).generate();
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }

  URI issuer() {
    return URI.create("http://127.0.0.1:" + http.getAddress().getPort());
  }

  /** The claims of a valid access token, with some replaced; an empty text leaves one out. */
  Payload claims(Map<String, Object> changes) {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> claims =
        new HashMap<>(
            Map.of(
                "iss",
                issuer().toString(),
                "aud",
                AUDIENCE,
                "sub",
                "u17",
                "iat",
                now,
                "exp",
                now + 3600));
    claims.putAll(changes);
    claims.values().removeIf(""::equals);
    return new Payload(claims);
  }

  String jwt(Map<String, Object> changes) {
    return jwt(changes, key);
  }

  String jwt(Map<String, Object> changes, RSAKey signer) {
    JWSObject token =
        new JWSObject(
            new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(signer.getKeyID()).build(),
            claims(changes));
    try {
      token.sign(new RSASSASigner(signer));
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
    return token.serialize();
  }

  @Override
  public void close() {
    http.stop(0);
  }

  private void authorize(HttpExchange call) throws IOException {
    Map<String, List<String>> query = URLUtils.parseParameters(call.getRequestURI().getRawQuery());
    String code = UUID.randomUUID().toString();
    codes.put(code, query);
    call.getResponseHeaders()
        .add(
            "Location",
            query.get("redirect_uri").get(0)
                + "?code="
                + code
                + "&state="
                + query.get("state").get(0));
    reply(call, 302, Map.of());
  }

  private void token(HttpExchange call) throws IOException {
    Map<String, List<String>> form =
        URLUtils.parseParameters(new String(call.getRequestBody().readAllBytes(), UTF_8));
    Map<String, List<String>> asked = codes.remove(form.get("code").get(0));
    String challenge =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(DigestUtils.sha256(form.get("code_verifier").get(0)));
    String client =
        "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(UTF_8));
    if (asked == null
        || !asked.get("code_challenge").equals(List.of(challenge))
        || !asked.get("redirect_uri").equals(form.get("redirect_uri"))
        || !client.equals(call.getRequestHeaders().getFirst("Authorization"))) {
      reply(call, 400, Map.of("error", "invalid_grant"));
      return;
    }
    Map<String, Object> claims =
        new HashMap<>(Map.of("aud", CLIENT, "nonce", asked.get("nonce").get(0)));
    claims.putAll(person);
    reply(
        call,
        200,
        Map.of("access_token", "unused", "token_type", "Bearer", "id_token", jwt(claims)));
  }

  private static void reply(HttpExchange call, int status, Map<String, ?> body) throws IOException {
    try (call) {
      byte[] bytes = Json.bytes(body);
      call.getResponseHeaders().add("Content-Type", "application/json");
      call.sendResponseHeaders(status, bytes.length);
      call.getResponseBody().write(bytes);
    }
  }
}
