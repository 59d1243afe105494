package dev.precedent.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.model.Role;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.testing.Browser;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A browser, and servers of a domain of pumps that reviews large motors. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServedWorkbench {
  Browser browser;
  Path path;
  Folder folder;

  /** That of the first node. */
  Service service;

  /** The administrator's. */
  String token;

  private final List<Service> services = new ArrayList<>();
  private final List<Server> servers = new ArrayList<>();
  private Optional<String> url = Optional.empty();

  Browser newBrowser() {
    return new Browser();
  }

  /** The URL of a store that two nodes share; empty for one node with SQLite. */
  Optional<String> sharedStore() {
    return Optional.empty();
  }

  @BeforeAll
  void startTheBrowser() {
    browser = newBrowser();
  }

  @AfterAll
  void stopTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void makeTheDomain(@TempDir Path own) {
    path = own;
    url = sharedStore();
    folder =
        Folder.pumps(path.resolve("pumps"))
            .rule(
                "Large",
                "revise",
                "Solution( power > 75 )",
                "insert( new Review( \"A large motor\" ) );");
  }

  @AfterEach
  void stopTheServers() {
    List<String> errors = browser.errors();
    if (!servers.isEmpty()) {
      browser.run("localStorage.clear()");
    }
    browser.open("about:blank").showing(1280, "screen", "light");
    stop();
    assertThat(errors).isEmpty();
  }

  /** Starts the servers, and signs an administrator in on the way to a page. */
  void signIn(String next) {
    start(0, 0);
    token = service.tokens().create("admin", Role.ADMIN, "").token();
    signIn(token, next);
  }

  /** Each node has a port of its own here, and so its own cookie. */
  void signIn(String secret, String next) {
    for (URI node : Stream.of(otherAddress(), address()).distinct().toList()) {
      browser
          .open(node + "/signin?next=" + URLEncoder.encode(next, UTF_8))
          .enter("Token", secret)
          .press("Sign in")
          .sees("Sign out");
    }
  }

  /** The nodes keep their ports, and so the browser its cookies and its storage. */
  void restart() {
    int port = address().getPort();
    int otherPort = otherAddress().getPort();
    browser.open("about:blank");
    stop();
    start(port, otherPort);
  }

  URI address() {
    return servers.get(0).address();
  }

  /** That of the second node, if there are two. */
  URI otherAddress() {
    return servers.get(servers.size() - 1).address();
  }

  Reasoner reasoner() {
    return service.reasoner(Caller.NOBODY);
  }

  /** Replaces a text in one of the open editors. */
  void edit(int editor, String from, String to) {
    Waiting.until(() -> browser.count(".CodeMirror"), editors -> editors > editor);
    browser.run(
        "const e = document.querySelectorAll('.CodeMirror')[arguments[0]].CodeMirror;"
            + " e.setValue(e.getValue().replace(arguments[1], arguments[2]))",
        editor,
        from,
        to);
  }

  /** A second node has a folder of its own, as on another machine. */
  private void start(int port, int otherPort) {
    service =
        url.map(given -> Service.open(folder.path(), given))
            .orElseGet(() -> Service.open(folder.path()));
    serve(service, port);
    url.ifPresent(
        given ->
            serve(
                Service.open(
                    new Folder(path.resolve("second/pumps")).copyOf(folder.path()).path(), given),
                otherPort));
  }

  private void serve(Service served, int port) {
    services.add(served);
    servers.add(
        new Server(
            List.of(served),
            ServerOptions.DEFAULT.onPort(port),
            new PrintWriter(new StringWriter())));
  }

  private void stop() {
    servers.forEach(Server::close);
    services.forEach(Service::close);
    servers.clear();
    services.clear();
  }
}
