package dev.precedent.server.metrics;

import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.monitoring.PeriodLength;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a domain's last 30 days, for the metrics. They are worked out anew after a change,
 * but take a twentieth of the time at most.
 */
final class LatestFigures implements Supplier<MonitorReport> {
  private static final int DAYS = 30;
  private static final int REST = 20;

  /** Work this brief is done whenever there is news. */
  private static final long BRIEF_NANOS = 200_000_000;

  private final Service service;
  private @Nullable MonitorReport report;
  private List<Object> state = List.of();
  private long due = System.nanoTime();

  LatestFigures(Service service) {
    this.service = service;
  }

  @Override
  public synchronized MonitorReport get() {
    LocalDate first = LocalDate.now(ZoneId.systemDefault()).minusDays(DAYS);
    List<Object> now = List.of(first, service.events().latest());
    long start = System.nanoTime();
    if (report == null || (!now.equals(state) && start - due >= 0)) {
      report =
          service
              .reasoner(Caller.NOBODY)
              .monitor(new MonitorOptions(first, null, PeriodLength.YEAR, ""));
      state = now;
      long took = System.nanoTime() - start;
      due = start + (took < BRIEF_NANOS ? 0 : REST * took);
    }
    return report;
  }
}
