package dev.precedent.store;

import dev.precedent.model.StoreException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Tells the store again and again that some work goes on, until it is closed. */
public final class Heartbeat implements AutoCloseable {
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          BasicThreadFactory.builder().namingPattern("precedent-heartbeat").daemon(true).build());

  /** A beat that the store does not take is tried again with the next. */
  public Heartbeat(long millis, Runnable beat) {
    var unused =
        clock.scheduleWithFixedDelay(
            () -> {
              try {
                beat.run();
              } catch (StoreException away) {
                return;
              }
            },
            millis,
            millis,
            TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    clock.shutdown();
  }
}
