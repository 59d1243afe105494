package dev.precedent.server;

import dev.precedent.Service;
import dev.precedent.model.Role;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;

/** A server of the pump domain on a free port, with clients for its API and its pages. */
final class RunningServer implements AutoCloseable {
  static final String PROBLEM =
      "{'problem': {'flow': 100, 'head': 50, 'fluid': 'water', 'wear': 'low'}}";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final StringWriter log = new StringWriter();
  final Service service;
  final Server server;

  RunningServer(Folder folder, ServerOptions options) {
    service = Service.open(folder.path());
    server = new Server(List.of(service), options.onPort(0), new PrintWriter(log));
  }

  RunningServer(Path path, AccessOptions access) {
    this(Folder.pumps(path), ServerOptions.DEFAULT.with(access));
  }

  Api api(String token) {
    return new Api(server.address(), "pumps", token);
  }

  Api as(String name, Role role) {
    return api(service.tokens().create(name, role, "").token());
  }

  /** Gives the session's cookie. */
  String signIn(Api holder) {
    return cookie(page("POST /signin", "", "token=" + holder.token()));
  }

  /** A request as a page of the workbench makes it. */
  HttpResponse<String> page(String call, String cookie, String form) {
    return send(
        call,
        form,
        "Cookie",
        cookie,
        "Sec-Fetch-Site",
        "same-origin",
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  /** The call is a method and an address, and the headers are names and values in turn. */
  HttpResponse<String> send(String call, String body, String... headers) {
    int space = call.indexOf(' ');
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.address().resolve(call.substring(space + 1)))
            .method(call.substring(0, space), HttpRequest.BodyPublishers.ofString(body));
    for (int i = 0; i < headers.length; i += 2) {
      request.header(headers[i], headers[i + 1]);
    }
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  /** The last cookie that a reply sets, or empty. */
  static String cookie(HttpResponse<String> reply) {
    return reply.headers().allValues("Set-Cookie").stream()
        .reduce("", (earlier, later) -> later)
        .replaceFirst(";.*", "");
  }

  static String header(HttpResponse<String> reply, String name) {
    return reply.headers().firstValue(name).orElse("");
  }

  @Override
  public void close() {
    server.close();
    service.close();
  }
}
