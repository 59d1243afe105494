package dev.precedent;

import dev.precedent.model.Json;
import dev.precedent.store.Expiry;
import dev.precedent.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiFunction;

/** How long a store keeps decisions, events and replies. A server deletes what is due by itself. */
public final class Housekeeping {
  private static final String SETTING = "retention";

  private final Store store;

  /** How many of each were deleted. */
  public record Expired(long decisions, long events, long replies) {}

  Housekeeping(Store store) {
    this.store = store;
  }

  public RetentionPeriods periods() {
    return store
        .read(tables -> tables.settings().get(SETTING))
        .map(json -> Json.read(json, RetentionPeriods.class))
        .orElse(RetentionPeriods.DEFAULT);
  }

  /** Sets the periods for every node. It deletes nothing yet. */
  public RetentionPeriods keep(RetentionPeriods periods, String by) {
    return store.write(
        tables -> {
          tables.settings().put(SETTING, Json.write(periods));
          tables
              .events()
              .add(
                  "store.retention-set",
                  by,
                  "",
                  "",
                  "%d, %d and %d days"
                      .formatted(periods.decisions(), periods.events(), periods.replies()));
          return periods;
        });
  }

  /** Deletes what is due, in many brief transactions. */
  public Expired expire() {
    Instant now = Instant.now();
    RetentionPeriods periods = periods();
    return new Expired(
        expire(now, periods.decisions(), Expiry::decisions),
        expire(now, periods.events(), Expiry::events),
        expire(now, periods.replies(), Expiry::replies));
  }

  private long expire(Instant now, int days, BiFunction<Expiry, Instant, Long> kind) {
    return days == 0 ? 0 : kind.apply(new Expiry(store), now.minus(Duration.ofDays(days)));
  }
}
