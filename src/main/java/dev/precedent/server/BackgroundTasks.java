package dev.precedent.server;

import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.Webhooks;
import dev.precedent.server.metrics.Metrics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What a node does by itself: it fires timers, ends tokens, delivers events and watches folders.
 */
final class BackgroundTasks implements AutoCloseable {
  private static final long PAUSE_MILLIS = 200;
  private static final long INDEXING_MILLIS = 1_000;
  private static final long HOUSEKEEPING_MILLIS = 600_000;

  private final ScheduledThreadPoolExecutor clock =
      new ScheduledThreadPoolExecutor(0, BackgroundTasks::daemon);
  private final WebhookSender http = new WebhookSender();
  private final Metrics metrics;
  private final ExecutorService deliveries = Executors.newCachedThreadPool(BackgroundTasks::daemon);
  private final Log log;

  BackgroundTasks(Log log, Metrics metrics) {
    this.log = log;
    this.metrics = metrics;
  }

  void tend(Service service) {
    Webhooks.Sender sender =
        (to, secret, event) -> {
          Optional<String> failure = http.send(service.name(), to.url(), secret, event);
          metrics.delivery(service.name(), failure.isEmpty());
          failure.ifPresent(
              why ->
                  log.write(
                      "warning",
                      "delivery failed",
                      Map.of("domain", service.name(), "webhook", to.name(), "cause", why)));
          return failure;
        };
    repeat("tokens", service.name(), () -> service.tokens().catchUp());
    repeat("retention", service.name(), HOUSEKEEPING_MILLIS, () -> service.housekeeping().expire());
    repeat("subjects", service.name(), INDEXING_MILLIS, service::indexSubjects);
    repeat("timers", service.name(), () -> fireTimers(service));
    repeat(
        "learning",
        service.name(),
        () ->
            service
                .jobs()
                .renew()
                .ifPresent(
                    job ->
                        log.info(
                            "learning again", Map.of("domain", service.name(), "job", job.id()))));
    repeat(
        "deliveries",
        service.name(),
        () ->
            service
                .webhooks()
                .turns(sender)
                .forEach(turn -> deliveries.execute(guarded("deliveries", service.name(), turn))));
  }

  /** Does a chore once on the caller's thread, and then repeats it. */
  void nowAndAgain(String chore, String domain, Runnable work) {
    guarded(chore, domain, work).run();
    repeat(chore, domain, work);
  }

  void watch(FolderPublisher folder) {
    repeat("watch", folder.name(), folder::look);
  }

  /** Lets what is under way end, so that a delivery that was taken is not sent again. */
  @Override
  public void close() {
    try {
      for (ExecutorService executor : List.of(clock, deliveries)) {
        executor.shutdown();
        if (!executor.awaitTermination(2 * Webhooks.TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
          executor.shutdownNow();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** It also takes up a newly published version, before the next call needs it. */
  private void fireTimers(Service service) {
    int fired;
    do {
      fired = service.reasoner(Caller.NOBODY).reviews().fireTimers();
    } while (fired > 0 && !clock.isShutdown());
    service.ready();
  }

  private void repeat(String chore, String domain, Runnable work) {
    repeat(chore, domain, PAUSE_MILLIS, work);
  }

  /** Each chore has a thread, so that none waits for another. */
  private synchronized void repeat(String chore, String domain, long pauseMillis, Runnable work) {
    clock.setCorePoolSize(clock.getCorePoolSize() + 1);
    var unused =
        clock.scheduleWithFixedDelay(
            guarded(chore, domain, work), 0, pauseMillis, TimeUnit.MILLISECONDS);
  }

  /** A failure is logged when it begins and when it ends, and the chore goes on trying. */
  private Runnable guarded(String chore, String domain, Runnable work) {
    AtomicBoolean failing = new AtomicBoolean();
    return () -> {
      Map<String, Object> fields = new HashMap<>(Map.of("domain", domain, "chore", chore));
      try {
        work.run();
        if (failing.getAndSet(false)) {
          log.info("recovered", fields);
        }
      } catch (RuntimeException | VirtualMachineError e) {
        if (!failing.getAndSet(true)) {
          fields.putAll(Log.traces(e));
          log.write("error", "failing", fields);
        }
      }
    };
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "precedent-tasks");
    thread.setDaemon(true);
    return thread;
  }
}
