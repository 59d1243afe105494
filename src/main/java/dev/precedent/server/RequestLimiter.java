package dev.precedent.server;

import dev.precedent.Caller;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.server.metrics.Metrics;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Admits a bounded number of calls that have a token, and measures and logs every request. */
final class RequestLimiter {
  private static final int DRAIN_SECONDS = 30;

  private final ServerOptions options;
  private final Log log;
  private final Metrics metrics;
  private final Semaphore places;
  private volatile boolean draining;

  /** One request: whether it has a place, and what the log will say of it. */
  final class Entry {
    private final Map<String, Object> fields = new HashMap<>();
    private final Context context;
    private boolean placed;

    private Entry(Context context) {
      this.context = context;
    }

    /** Notes whose request it is, refuses too low a role, and takes a place. */
    void admit(Token token, Role needed) {
      fields.put("by", token.name());
      Caller.holding(token, "").require(needed);
      BodyCollector.requireWhole(context);
      placed = places.tryAcquire();
      requireRunning();
      if (!placed) {
        throw new HttpError(429, "too many calls are under way. Try again shortly.");
      }
    }
  }

  RequestLimiter(ServerOptions options, Log log, Metrics metrics) {
    this.options = options;
    this.log = log;
    this.metrics = metrics;
    places = new Semaphore(options.maxRequests());
  }

  /** The route is a method and a path's pattern, and the domain is empty unless it is served. */
  void carry(
      Context context,
      String route,
      String domain,
      Consumer<Entry> work,
      Consumer<HttpError> refuser) {
    long start = System.nanoTime();
    Entry entry = new Entry(context);
    try {
      requireRunning();
      work.accept(entry);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      HttpError refusal = HttpError.of(e);
      refuser.accept(refusal);
      entry.fields.putAll(
          refusal.status >= 500 && !(e instanceof HttpError) ? Log.traces(e) : Map.of());
    } finally {
      places.release(entry.placed ? 1 : 0);
    }
    long nanos = System.nanoTime() - start;
    int status = context.statusCode();
    metrics.request(domain, route, status, nanos);
    if (options.accessLog() || status >= 400) {
      entry.fields.putAll(
          Map.of("route", route, "domain", domain, "status", status, "ms", nanos / 1_000_000));
      log.write(status >= 500 ? "error" : "info", "request", entry.fields);
    }
  }

  boolean isDraining() {
    return draining;
  }

  /** Admits no more, and waits for those under way. */
  void drain() {
    draining = true;
    try {
      if (!places.tryAcquire(options.maxRequests(), DRAIN_SECONDS, TimeUnit.SECONDS)) {
        log.write("warning", "calls were cut off", Map.of());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void requireRunning() {
    if (draining) {
      throw new HttpError(503, "this node is stopping.");
    }
  }
}
