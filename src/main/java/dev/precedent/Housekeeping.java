package dev.precedent;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.store.ExpiredRows;
import dev.precedent.store.SettingTable;
import dev.precedent.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How long a store keeps decisions, events and replies. A server deletes what is due by itself. */
public final class Housekeeping {

  private final Store store;

  /**
   * For how many days a store keeps things; 0 is for ever.
   *
   * @param decisions since their last outcome. One that waits for a review stays, as does one that
   *     a case came from
   * @param events those of the audit log and the feed. One that a webhook has still to get stays
   * @param replies the first answers to idempotency keys. After that, a repeat takes effect again
   */
  public record Periods(int decisions, int events, int replies) {
    /** What holds until an owner sets others. */
    public static final Periods DEFAULT = new Periods(0, 0, 30);

    private static final int MOST = 100_000;

    public Periods {
      if (IntStream.of(decisions, events, replies).anyMatch(days -> days < 0 || days > MOST)) {
        throw new InputException("a period is a number of days up to " + MOST + ", or 0 for ever.");
      }
    }

    /** These periods, but for those that are given. */
    public Periods with(
        @Nullable Integer newDecisions, @Nullable Integer newEvents, @Nullable Integer newReplies) {
      return new Periods(
          requireNonNullElse(newDecisions, decisions),
          requireNonNullElse(newEvents, events),
          requireNonNullElse(newReplies, replies));
    }
  }

  /** How many of each were deleted. */
  public record Expired(long decisions, long events, long replies) {}

  Housekeeping(Store store) {
    this.store = store;
  }

  public Periods periods() {
    return store
        .read(tables -> tables.settings().get(SettingTable.RETENTION))
        .map(json -> Json.read(json, Periods.class))
        .orElse(Periods.DEFAULT);
  }

  /** Sets the periods for every node. It deletes nothing yet. */
  public Periods keep(Periods periods, String by) {
    return store.write(
        tables -> {
          tables.settings().put(SettingTable.RETENTION, Json.write(periods));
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
    Periods periods = periods();
    return new Expired(
        expire(now, periods.decisions(), ExpiredRows::decisions),
        expire(now, periods.events(), ExpiredRows::events),
        expire(now, periods.replies(), ExpiredRows::replies));
  }

  private long expire(Instant now, int days, BiFunction<ExpiredRows, Instant, Long> kind) {
    return days == 0 ? 0 : kind.apply(new ExpiredRows(store), now.minus(Duration.ofDays(days)));
  }
}
