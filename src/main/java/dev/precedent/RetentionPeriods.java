package dev.precedent;

import dev.precedent.model.InputException;
import java.util.stream.IntStream;

/**
 * For how many days a store keeps things; 0 is for ever.
 *
 * @param decisions since their last outcome. One that waits for a review stays, as does one that a
 *     case came from
 * @param events those of the audit log and the feed. One that a webhook has still to get stays
 * @param replies the first answers to idempotency keys. After that, a repeat takes effect again
 */
public record RetentionPeriods(int decisions, int events, int replies) {
  /** What holds until an owner sets others. */
  public static final RetentionPeriods DEFAULT = new RetentionPeriods(0, 0, 30);

  private static final int MOST = 100_000;

  public RetentionPeriods {
    if (IntStream.of(decisions, events, replies).anyMatch(days -> days < 0 || days > MOST)) {
      throw new InputException("a period is a number of days up to " + MOST + ", or 0 for ever.");
    }
  }
}
