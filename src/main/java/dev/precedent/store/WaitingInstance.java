package dev.precedent.store;

import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A process instance that waits at a human task.
 *
 * @param encoded its bytes in the engine's own format, in Base64
 * @param timers those that have yet to fire
 */
public record WaitingInstance(String encoded, List<Timer> timers) {
  /**
   * One timer.
   *
   * @param job the engine's name for this run of it
   * @param timer and for its definition
   * @param due in milliseconds since 1970
   */
  public record Timer(String job, String timer, long due) {}

  public static WaitingInstance of(byte[] bytes, List<Timer> timers) {
    return new WaitingInstance(Base64.getEncoder().encodeToString(bytes), List.copyOf(timers));
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(encoded);
  }

  /** The timer that fires first. */
  public Optional<Timer> next() {
    return timers.stream().min(Comparator.comparingLong(Timer::due));
  }

  /** This instance without the timer that fires first. */
  public WaitingInstance skipping() {
    return new WaitingInstance(
        encoded, timers.stream().filter(each -> !next().equals(Optional.of(each))).toList());
  }
}
