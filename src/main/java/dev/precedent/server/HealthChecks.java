package dev.precedent.server;

import dev.precedent.Service;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Tells whether a node is alive, and whether it is ready for calls. Neither waits behind them. */
final class HealthChecks implements AutoCloseable {
  static final Set<String> PATHS = Set.of("/live", "/health");

  private final Map<String, ReadinessProbe> probes = new ConcurrentHashMap<>();
  private final ExecutorService checks = Executors.newCachedThreadPool(BackgroundTasks::daemon);
  private final RequestLimiter limiter;

  HealthChecks(RequestLimiter limiter) {
    this.limiter = limiter;
  }

  void watch(Service service) {
    ReadinessProbe probe = new ReadinessProbe(service::ready, service::requireWritable, checks);
    probe.state().join();
    probes.put(service.name(), probe);
  }

  void addTo(RoutesConfig routes) {
    Handler live = context -> ApiAuthenticator.send(context, 200, Map.of("status", "alive"));
    Handler ready = context -> context.future(() -> readiness(context));
    routes.get("/live", live);
    routes.head("/live", live);
    routes.get("/health", ready);
    routes.head("/health", ready);
  }

  @Override
  public void close() {
    checks.shutdown();
  }

  private CompletableFuture<Void> readiness(Context context) {
    Map<String, CompletableFuture<String>> asked = new TreeMap<>();
    probes.forEach((name, probe) -> asked.put(name, probe.state()));
    return CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
        .thenRun(
            () -> {
              Map<String, String> states = new TreeMap<>();
              asked.forEach((name, state) -> states.put(name, state.join()));
              boolean ready =
                  !limiter.isDraining()
                      && states.values().stream().allMatch(ReadinessProbe.READY::equals);
              ApiAuthenticator.send(
                  context,
                  ready ? 200 : 503,
                  new TreeMap<>(
                      Map.of("status", ready ? "ready" : "unavailable", "domains", states)));
            });
  }
}
