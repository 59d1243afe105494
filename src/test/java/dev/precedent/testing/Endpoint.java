package dev.precedent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** A service on loopback for a process to call. */
public final class Endpoint implements AutoCloseable {
  public final List<Received> received = new CopyOnWriteArrayList<>();
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** One request. */
  public record Received(String line, String key, String authorization, String body) {}

  /** Each reply is a status, a space and a body. */
  public Endpoint(Function<Received, String> replies) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.setExecutor(threads);
    http.createContext(
        "/",
        exchange -> {
          Received request =
              new Received(
                  exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                  exchange.getRequestHeaders().getFirst("Idempotency-Key"),
                  exchange.getRequestHeaders().getFirst("Authorization"),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          received.add(request);
          String reply = replies.apply(request);
          exchange.sendResponseHeaders(Integer.parseInt(reply.substring(0, 3)), 0);
          exchange.getResponseBody().write(reply.substring(3).getBytes(UTF_8));
          exchange.close();
        });
    http.start();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + http.getAddress().getPort() + path;
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
