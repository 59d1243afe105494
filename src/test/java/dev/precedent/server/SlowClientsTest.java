package dev.precedent.server;

import static dev.precedent.server.RunningServer.PROBLEM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.model.Role;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slow, tokenless and faulty clients take nothing from others. */
class SlowClientsTest {
  private static final String DECIDE = "POST /api/v1/domains/pumps/decisions";

  /** More than the server has threads. */
  private static final int CROWD = 140;

  private final List<Socket> sockets = new ArrayList<>();
  private RunningServer running;
  private Api caller;

  @BeforeEach
  void serve(@TempDir Path path) {
    running =
        new RunningServer(
            Folder.pumps(path),
            new ServerOptions("127.0.0.1", 0, false, 2, false, AccessOptions.DEFAULT));
    caller = running.as("engine", Role.CALLER);
  }

  @AfterEach
  void stop() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    running.close();
  }

  @Test
  void othersAreServedWhileSlowBodiesWaitAndThoseOnceTheyArrive() throws IOException {
    String bearer = "Authorization: Bearer " + caller.token() + "\r\n";
    String cookie = "Cookie: " + running.signIn(caller) + "\r\n";
    String body = PROBLEM.replace('\'', '"');
    List<Socket> patient = new ArrayList<>();
    for (int i = 0; i < CROWD; i++) {
      begin("POST /signin", "Content-Length: 900\r\n", "token=");
      begin(DECIDE, "Content-Length: 900000\r\n", "{");
      begin(DECIDE, bearer + "Transfer-Encoding: chunked\r\n", "1\r\n{\r\n");
      begin("POST /w/pumps/diagnose", cookie + "Content-Length: 900000\r\n", "v");
      patient.add(
          begin(
              DECIDE,
              bearer + "Content-Length: " + (40_000 + body.length()) + "\r\n",
              " ".repeat(40_000)));
    }

    assertOthersAreServed();
    for (Socket socket : patient.subList(0, 3)) {
      socket.getOutputStream().write(body.getBytes(UTF_8));
      assertThat(statusLine(socket)).contains("200");
    }
  }

  @Test
  void othersAreServedWhileRepliesAreNotRead() throws IOException {
    for (int i = 0; i < CROWD; i++) {
      Socket socket =
          begin(
              "GET /assets/swagger.js",
              "",
              "GET /assets/swagger.js HTTP/1.1\r\nHost: here\r\n\r\n".repeat(8));
      assertThat(statusLine(socket)).contains("200");
    }

    assertOthersAreServed();
  }

  @Test
  void onlyATokenMaySendALargeBody() throws IOException {
    String padded = " ".repeat(100_000) + PROBLEM;

    assertThat(running.page("POST /signin", "", "token=" + "a".repeat(20_000)).statusCode())
        .isEqualTo(413);
    assertThat(running.api("").call("POST decisions", padded).status()).isEqualTo(401);
    assertThat(caller.call("POST decisions", padded).status()).isEqualTo(200);
    assertThat(caller.call("POST decisions", padded.repeat(11)).text()).contains("limit of 1 MB");
    assertThat(statusLine(begin(DECIDE, "Content-Length: 9000000000\r\n", ""))).contains("401");
    assertThat(
            statusLine(
                begin(
                    DECIDE,
                    "Authorization: Bearer " + caller.token() + "\r\nContent-Length: 9000000\r\n",
                    "")))
        .contains("413");
  }

  @Test
  void oneHolderLeavesRoomForTheUploadsOfOthers() {
    UploadBudget budget = new UploadBudget(100);

    assertThat(
            List.of(
                budget.take("a", 50),
                budget.take("a", 1),
                budget.take("b", 50),
                budget.take("c", 1)))
        .containsExactly(true, false, true, false);
    budget.giveBack("a", 50);
    assertThat(budget.take("c", 50)).isTrue();
  }

  @Test
  void aBadCharacterInAnAddressGetsAProblemDocument() throws IOException {
    String bearer = "Authorization: Bearer " + caller.token() + "\r\nConnection: close\r\n";
    for (String id :
        List.of(
            "a%00b",
            "a%zz",
            "a%",
            "%ff",
            "a\0b",
            "a%0Ab",
            "a b",
            "%2e%2e/x",
            "../../../../../../..",
            "a?after=%zz")) {
      for (String method : List.of("GET", "DELETE")) {
        Socket socket = begin(method + " /api/v1/domains/pumps/decisions/" + id, bearer, "");
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .as(method + " " + id)
            .startsWith("HTTP/1.1 4")
            .contains("application/problem+json", "\"detail\"");
      }
    }
  }

  @Test
  void aMalformedFormIsRefused() {
    assertThat(
            running
                .send(
                    "POST /signin",
                    "junk",
                    "Sec-Fetch-Site",
                    "same-origin",
                    "Content-Type",
                    "multipart/form-data; boundary=x")
                .statusCode())
        .isEqualTo(400);
  }

  @Test
  void anAssetIsSentOnlyOnce() {
    String tag = RunningServer.header(running.send("GET /assets/api.js", ""), "ETag");

    assertThat(running.send("GET /assets/api.js", "", "If-None-Match", tag).statusCode())
        .isEqualTo(304);
  }

  private void assertOthersAreServed() {
    assertThat(Stream.generate(() -> caller.call("POST decisions", PROBLEM).status()).limit(20))
        .containsOnly(200);
    assertThat(running.signIn(caller)).isNotEmpty();
    assertThat(Stream.of("GET /live", "GET /health"))
        .allMatch(call -> caller.call(call).status() == 200);
    assertThat(running.log.toString()).doesNotContain(":429", ":408");
  }

  private Socket begin(String call, String headers, String start) throws IOException {
    Socket socket = new Socket();
    sockets.add(socket);
    socket.setReceiveBufferSize(4096);
    URI address = running.server.address();
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort()));
    socket
        .getOutputStream()
        .write(
            (call
                    + " HTTP/1.1\r\nHost: "
                    + address.getAuthority()
                    + "\r\n"
                    + headers
                    + "\r\n"
                    + start)
                .getBytes(UTF_8));
    return socket;
  }

  private static String statusLine(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
  }
}
