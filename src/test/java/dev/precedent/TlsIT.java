package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Json;
import dev.precedent.testing.Api;
import dev.precedent.testing.Docs;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import dev.precedent.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's nginx block, in front of a server on loopback. */
class TlsIT {
  private static final String API = "/api/v1/domains/pumps/";
  private static final String AROUND_THE_BLOCK =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      error_log stderr;
      events {}
      http {
        access_log off;
        client_body_temp_path body;
        proxy_temp_path proxy;
        fastcgi_temp_path fastcgi;
        uwsgi_temp_path uwsgi;
        scgi_temp_path scgi;
        include manual.conf;
      }
      """;

  @TempDir static Path path;
  private static final List<Process> started = new ArrayList<>();
  private static URI server;
  private static String token;
  private static String proxy;
  private static HttpClient client;

  @BeforeAll
  static void serveBehindTheProxy() throws Exception {
    File nginx = Needs.program("nginx");
    makeACertificate();
    Folder pumps =
        Folder.pumps(path.resolve("pumps"))
            .with("cases.csv", "id,flow,head,power,seal\n2026/7,100,50,40,single\n");
    Process serving =
        start(
            "server.log",
            JarIT.JAVA,
            JarIT.QUICK,
            "-jar",
            JarIT.JAR,
            "serve",
            pumps.path(),
            "--port",
            "0",
            "--json");
    JsonNode said = Json.read(serving.inputReader(UTF_8).readLine(), JsonNode.class);
    server = URI.create(said.get("address").asText());
    token = said.get("token").asText();

    String listen = "127.0.0.1:" + freePort();
    proxy = "https://" + listen;
    String block = Docs.blocks("docs/integration/tls.md", "nginx").get(0);
    block = replace(block, "listen 443", "listen " + listen);
    block = replace(block, "/etc/ssl/", path + "/");
    block = replace(block, "http://127.0.0.1:8080", server.toString());
    Folder folder = new Folder(path).with("manual.conf", block);
    Process proxying =
        start(
            "nginx.log",
            nginx,
            "-e",
            "stderr",
            "-p",
            path,
            "-c",
            folder.file("nginx.conf", AROUND_THE_BLOCK));
    // It writes this file once it listens.
    Waiting.until(() -> Files.exists(path.resolve("nginx.pid")) || !proxying.isAlive(), is -> is);
    assertThat(proxying.isAlive()).as(folder.text("nginx.log")).isTrue();
    client = HttpClient.newBuilder().sslContext(trustingTheCertificate()).build();
  }

  @AfterAll
  static void stop() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  @Test
  void theApiAnswersAndStillNeedsItsToken() throws Exception {
    String problem = "{\"problem\": {\"flow\": 120}}";
    HttpResponse<String> reply =
        send(post(API + "decisions", problem).header("Authorization", "Bearer " + token));
    assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 299);
    assertThat(Json.read(reply.body(), JsonNode.class).at("/precedents/0/id").asText())
        .isEqualTo("2026/7");
    assertThat(send(post(API + "decisions", problem)).statusCode()).isEqualTo(401);
  }

  @Test
  void anEscapedSlashArrivesAsItWasSent() throws Exception {
    assertThat(
            send(to(API + "cases/2026%2F7").header("Authorization", "Bearer " + token))
                .statusCode())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBrowserSignsInWhetherOrNotItSendsSecFetchSite(boolean sends) throws Exception {
    HttpRequest.Builder form = signIn(proxy);
    HttpResponse<String> welcome =
        send(sends ? form.header("Sec-Fetch-Site", "same-origin") : form);
    assertThat(welcome.statusCode()).as(welcome.body()).isEqualTo(303);
    String cookie = welcome.headers().firstValue("Set-Cookie").orElseThrow();
    assertThat(cookie).contains("; Secure");
    String next = welcome.headers().firstValue("Location").orElseThrow();
    assertThat(next).startsWith("/w/pumps/");
    assertThat(
            send(to(next).header("Cookie", cookie.substring(0, cookie.indexOf(';')))).statusCode())
        .isEqualTo(200);
  }

  @Test
  void aFormFromAnotherSiteIsRefused() throws Exception {
    assertThat(send(signIn("https://other.example")).statusCode()).isEqualTo(403);
  }

  @Test
  void theMetricsAreDeniedAtTheProxyOnly() throws Exception {
    assertThat(send(to("/metrics")).statusCode()).isEqualTo(403);
    assertThat(send(to("/metrics/")).statusCode()).isEqualTo(403);
    assertThat(send(to("/health")).statusCode()).isEqualTo(200);
    assertThat(new Api(server, "pumps", token).call("GET /metrics").status()).isEqualTo(200);
  }

  private static HttpRequest.Builder signIn(String origin) {
    return post("/signin", "token=" + token)
        .header("Content-Type", "application/x-www-form-urlencoded")
        .header("Origin", origin);
  }

  private static HttpRequest.Builder post(String address, String body) {
    return to(address).POST(HttpRequest.BodyPublishers.ofString(body));
  }

  private static HttpRequest.Builder to(String address) {
    return HttpRequest.newBuilder(URI.create(proxy + address));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** Fails if the manual has changed, so that nginx never takes a real port or certificate. */
  private static String replace(String block, String manuals, String ours) {
    assertThat(block).contains(manuals);
    return block.replace(manuals, ours);
  }

  private static Process start(String log, Object... command) throws IOException {
    Process process =
        new ProcessBuilder(List.of(command).stream().map(Object::toString).toList())
            .redirectError(path.resolve(log).toFile())
            .start();
    started.add(process);
    return process;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static void makeACertificate() {
    Output made =
        Output.exec(
            path,
            Map.of(),
            Needs.program("openssl"),
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-days",
            "1",
            "-subj",
            "/CN=precedent.example",
            "-addext",
            "subjectAltName=IP:127.0.0.1",
            "-keyout",
            "precedent.key",
            "-out",
            "precedent.pem");
    assertThat(made.status()).as(made.err()).isZero();
  }

  private static SSLContext trustingTheCertificate() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream in = Files.newInputStream(path.resolve("precedent.pem"))) {
      store.setCertificateEntry(
          "proxy", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
