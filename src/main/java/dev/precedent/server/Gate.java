package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Service;
import dev.precedent.model.Json;
import dev.precedent.model.Spelling;
import dev.precedent.model.Token;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets a call in or refuses it: its token, its role and the limits; and turns what it gives into a
 * reply.
 */
final class Gate {
  private static final int DRAIN_SECONDS = 30;
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S{1,200}) *");

  private final Map<String, Service> services;
  private final ServerOptions options;
  private final Log log;
  private final Metrics metrics;
  private final Semaphore places;
  private volatile boolean draining;

  Gate(Map<String, Service> services, ServerOptions options, Log log, Metrics metrics) {
    this.services = services;
    this.options = options;
    this.log = log;
    this.metrics = metrics;
    places = new Semaphore(options.maxRequests());
  }

  static void send(Context context, int status, Object body) {
    context
        .status(status)
        .contentType(
            body instanceof Refusal.Details ? "application/problem+json" : "application/json")
        .header("Cache-Control", "no-store")
        .header("X-Content-Type-Options", "nosniff");
    // Written now and not after the handler, so that a node that is stopping waits for it.
    byte[] bytes = Json.bytes(body);
    try {
      boolean hasBody =
          context.req().getContentLengthLong() > 0 || context.header("Transfer-Encoding") != null;
      if (hasBody && !context.req().getInputStream().isFinished()) {
        context.header("Connection", "close"); // what is left of it would be read as the next call
      }
      context.res().setContentLength(bytes.length);
      context.res().getOutputStream().write(bytes);
    } catch (IOException callerLeft) {
      context.skipRemainingHandlers();
    }
  }

  void serve(Route route, Context context) {
    long start = System.nanoTime();
    Service service = services.get(context.pathParam("domain"));
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("route", route.method() + " " + route.path());
    entry.put("domain", service == null ? "" : service.name());
    boolean admitted = !draining && places.tryAcquire();
    try {
      if (!admitted) {
        throw draining
            ? new Refusal(503, "this node is stopping.")
            : new Refusal(429, "too many calls are under way. Try again shortly.");
      }
      Token token = token(service == null ? services.values() : List.of(service), context);
      entry.put("by", token.name());
      if (service == null) {
        throw new Refusal(
            404, "no domain " + Spelling.quote(context.pathParam("domain")) + " is served here.");
      } else if (!token.role().includes(route.role())) {
        throw new Refusal(
            403,
            "this needs the role " + route.role() + ", and the token has " + token.role() + ".");
      }
      Object result = route.handler().apply(new Call(route, context, service, token, metrics));
      send(context, route.status(), result);

    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      Refusal refusal = Refusal.of(e);
      refusal.sendTo(context);
      entry.putAll(refusal.status >= 500 && !(e instanceof Refusal) ? Log.traces(e) : Map.of());
    } finally {
      places.release(admitted ? 1 : 0);
    }
    long nanos = System.nanoTime() - start;
    metrics.request(service == null ? "" : service.name(), route, context.statusCode(), nanos);
    if (options.accessLog() || context.statusCode() >= 400) {
      entry.putAll(Map.of("status", context.statusCode(), "ms", nanos / 1_000_000));
      log.write(context.statusCode() >= 500 ? "error" : "info", "request", entry);
    }
  }

  /**
   * For a call that matches no route, or fails outside one. Under /api, only a token is told which
   * it was.
   */
  void refuse(Exception failure, Context context) {
    try {
      if (context.path().startsWith("/api")) {
        token(services.values(), context);
      }
      Refusal.of(failure).sendTo(context);
    } catch (RuntimeException e) {
      Refusal.of(e).sendTo(context);
    }
  }

  boolean isDraining() {
    return draining;
  }

  /** Refuses new calls, and waits for those under way. */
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

  private static Token token(Collection<Service> among, Context context) {
    Matcher bearer = BEARER.matcher(requireNonNullElse(context.header("Authorization"), ""));
    if (!bearer.matches()) {
      throw new Refusal(401, "send the header Authorization: Bearer TOKEN.");
    }
    return among.stream()
        .flatMap(service -> service.tokens().find(bearer.group(1)).stream())
        .findFirst()
        .orElseThrow(() -> new Refusal(401, "the token is not valid for this domain."));
  }
}
