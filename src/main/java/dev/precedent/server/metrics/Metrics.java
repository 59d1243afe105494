package dev.precedent.server.metrics;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.Status;
import dev.precedent.monitoring.MonitorReport;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a node tells Prometheus. Counters are its own; gauges are the store's, and so the same on
 * all nodes.
 */
public final class Metrics implements AutoCloseable {
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final Duration[] BUCKETS =
      LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 10_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private static final Map<String, Function<MonitorReport, @Nullable Number>> FIGURES =
      Map.of(
          "outcomes",
          report -> report.figures().outcomes(),
          "accuracy",
          report -> report.figures().accuracy(),
          "promised",
          report -> report.figures().promised(),
          "calibration.error",
          report -> report.figures().calibrationError(),
          "unreviewed.error",
          report -> report.figures().unreviewedError(),
          "review.load",
          report -> report.figures().reviewLoad(),
          "verdict.seconds",
          report -> report.figures().secondsToVerdict(),
          "missing",
          report -> report.figures().missing(),
          "novel",
          report -> report.figures().novel(),
          "shifts",
          report -> report.shifts().size());

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<List<Object>, Timer> timers = new ConcurrentHashMap<>();
  private final Map<List<Object>, Counter> counters = new ConcurrentHashMap<>();

  /** By domain, so that one scrape waits only once for a store that is away. */
  private final Map<String, Long> retryAt = new ConcurrentHashMap<>();

  public Metrics() {
    new JvmMemoryMetrics().bindTo(registry);
  }

  public void watch(Service service) {
    String domain = service.name();
    gauge(
        "precedent.reviews.waiting",
        domain,
        () -> service.reasoner(Caller.NOBODY).reviews().count());
    gauge(
        "precedent.webhooks.failing",
        domain,
        () -> service.webhooks().list().stream().filter(each -> each.failures() > 0).count());
    gauge("precedent.alarms", domain, () -> service.reasoner(Caller.NOBODY).alarms().size());
    gauge("precedent.renewals.waiting", domain, () -> service.renewals(Caller.NOBODY).waiting());
    LatestFigures latest = new LatestFigures(service);
    FIGURES.forEach(
        (name, figure) ->
            gauge(
                "precedent.live." + name,
                domain,
                () -> requireNonNullElse(figure.apply(latest.get()), Double.NaN)));
    Stream.of(Status.values())
        .forEach(status -> counter("precedent.decisions", domain, "status", status.toString()));
    Stream.of("delivered", "failed")
        .forEach(outcome -> counter("precedent.webhook.deliveries", domain, "outcome", outcome));
  }

  public void request(String domain, String route, int status, long nanos) {
    timers
        .computeIfAbsent(
            List.of(domain, route, status),
            any ->
                Timer.builder("precedent.requests")
                    .tags(
                        "domain",
                        domain,
                        "method",
                        route.substring(0, route.indexOf(' ')),
                        "route",
                        route.substring(route.indexOf(' ') + 1),
                        "status",
                        String.valueOf(status))
                    .serviceLevelObjectives(BUCKETS)
                    .register(registry))
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  public void decision(String domain, Status status) {
    counter("precedent.decisions", domain, "status", status.toString()).increment();
  }

  public void delivery(String domain, boolean taken) {
    counter("precedent.webhook.deliveries", domain, "outcome", taken ? "delivered" : "failed")
        .increment();
  }

  public String scrape() {
    return registry.scrape();
  }

  @Override
  public void close() {
    registry.close();
  }

  private Counter counter(String name, String domain, String tag, String value) {
    return counters.computeIfAbsent(
        List.of(name, domain, value), any -> registry.counter(name, "domain", domain, tag, value));
  }

  /** While the store cannot be reached, it is not a number. */
  private void gauge(String name, String domain, Supplier<Number> value) {
    Supplier<Number> safe =
        () -> {
          try {
            return System.currentTimeMillis() < retryAt.getOrDefault(domain, 0L)
                ? Double.NaN
                : value.get();
          } catch (PrecedentException e) {
            retryAt.put(domain, System.currentTimeMillis() + 1_000);
            return Double.NaN;
          }
        };
    Gauge.builder(name, safe).tag("domain", domain).register(registry);
  }
}
