package dev.precedent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.precedent.model.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A webhook's far end, on loopback. */
public final class Receiver implements AutoCloseable {
  public final List<Delivery> taken = new CopyOnWriteArrayList<>();

  /** So many more deliveries get status 500. */
  public final AtomicInteger refusals = new AtomicInteger();

  private final HttpServer http;

  /** One delivery, with its three headers. */
  public record Delivery(String id, String timestamp, String signature, String body) {
    public JsonNode event() {
      return Json.read(body, JsonNode.class);
    }
  }

  public Receiver() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext(
        "/",
        exchange -> {
          UnaryOperator<String> header =
              name -> exchange.getRequestHeaders().getFirst("webhook-" + name);
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          boolean refused = refusals.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
          if (!refused) {
            taken.add(
                new Delivery(
                    header.apply("id"),
                    header.apply("timestamp"),
                    header.apply("signature"),
                    body));
          }
          exchange.sendResponseHeaders(refused ? 500 : 204, -1);
          exchange.close();
        });
    http.start();
  }

  public String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort() + "/hook";
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
