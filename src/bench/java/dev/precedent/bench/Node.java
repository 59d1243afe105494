package dev.precedent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.server.MeasuredServer;
import dev.precedent.support.Background;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A server in a JVM of its own, and sixteen clients that call it over loopback. */
final class Node implements AutoCloseable {
  private static final int CLIENTS = 16;
  private static final int WARM = 24_000;

  /** From the start of the JVM until it listened. */
  final double startSeconds;

  private final Process process;
  private final BufferedReader said;
  private final int port;
  private final String token;

  /** The calls a second, and the median and 99th percentile of their milliseconds. */
  record Rate(double perSecond, double p50, double p99) {}

  Node(Path folder, String url) throws IOException {
    long start = System.nanoTime();
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path"),
                MeasuredServer.class.getName(),
                folder.toString(),
                url)
            .redirectError(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
            .start();
    said = process.inputReader(UTF_8);
    String line = said.readLine();
    port = Integer.parseInt(line.substring(0, line.indexOf(' ')));
    token = line.substring(line.indexOf(' ') + 1);
    startSeconds = (System.nanoTime() - start) / 1e9;
  }

  /** One client leaves the other core to the compiler, which sixteen would starve for minutes. */
  void warm(List<String> bodies) {
    load("decisions", bodies, WARM / 2, true, 1);
    load("rows", bodies, WARM / 4, false, 1);
    load("decisions", bodies, WARM / 4, true, 1);
    load("decisions", bodies, WARM / 4, true);
  }

  /** Makes so many calls, each client on a connection of its own, and fails unless all get 200. */
  Rate load(String path, List<String> bodies, int calls, boolean keyed) {
    return load(path, bodies, calls, keyed, CLIENTS);
  }

  private Rate load(String path, List<String> bodies, int calls, boolean keyed, int clients) {
    double[] millis = new double[calls];
    AtomicInteger next = new AtomicInteger();
    String run = UUID.randomUUID().toString();
    IntFunction<String> request =
        n -> {
          String body = bodies.get(n % bodies.size());
          return "POST /api/v1/domains/heart/"
              + path
              + " HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer "
              + token
              + (keyed ? "\r\nIdempotency-Key: " + run + n : "")
              + "\r\nContent-Length: "
              + body.length()
              + "\r\n\r\n"
              + body;
        };
    long start = System.nanoTime();
    Stream.generate(() -> Background.start(() -> call(request, next, millis)))
        .limit(clients)
        .toList()
        .forEach(Background::get);
    double seconds = (System.nanoTime() - start) / 1e9;
    Arrays.sort(millis);
    return new Rate(calls / seconds, millis[calls / 2], millis[calls * 99 / 100]);
  }

  long pid() {
    return process.pid();
  }

  double heapMegabytes() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    return Long.parseLong(said.readLine()) / 1e6;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }

  /** A plain socket, since the clients share the cores with the server. */
  private boolean call(IntFunction<String> request, AtomicInteger next, double[] millis) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setTcpNoDelay(true);
      BufferedReader in =
          new BufferedReader(
              new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
      for (int n = next.getAndIncrement(); n < millis.length; n = next.getAndIncrement()) {
        long start = System.nanoTime();
        socket.getOutputStream().write(request.apply(n).getBytes(UTF_8));
        String status = in.readLine();
        long length = 0;
        for (String header = in.readLine(); !header.isEmpty(); header = in.readLine()) {
          length =
              header.startsWith("Content-Length: ")
                  ? Long.parseLong(header.substring(header.indexOf(' ') + 1))
                  : length;
        }
        if (in.skip(length) != length || !status.contains(" 200 ")) {
          throw new IllegalStateException(status);
        }
        millis[n] = (System.nanoTime() - start) / 1e6;
      }
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
