package dev.precedent.renewal;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.process.Wait;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One candidate for the knowledge, and what became of it.
 *
 * @param number its name
 * @param serving the version that it is to replace
 * @param candidate its own version; empty if learning failed
 * @param revision that of the cases when it was made
 * @param learning what its learning found; null for a candidate that was given
 * @param comparison null until it has been compared
 * @param waits the approvals that it waits for
 * @param history who did what, oldest first
 */
public record Renewal(
    long number,
    State status,
    String serving,
    String candidate,
    long revision,
    @Nullable LearnReport learning,
    @Nullable HeadToHead comparison,
    List<Wait> waits,
    List<Act> history) {
  /** Where a renewal stands. */
  public enum State {
    WAITING,
    PUBLISHED,
    /** By a person, or by its process. */
    REJECTED,
    /** A later one has taken its place while it waited. */
    OUTDATED,
    /** It was published, and someone has gone back. */
    UNDONE,
    FAILED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One step of its history.
   *
   * @param action {@code proposed}, {@code approved}, {@code rejected}, {@code published}, {@code
   *     undone} or {@code failed}
   * @param by a person; empty for a rule or the process
   */
  public record Act(String at, String action, String by, String reason) {}

  Renewal then(String action, String by, String reason) {
    return new Renewal(
        number,
        status,
        serving,
        candidate,
        revision,
        learning,
        comparison,
        waits,
        Stream.concat(history.stream(), Stream.of(new Act(Timestamps.now(), action, by, reason)))
            .toList());
  }

  Renewal standing(State state, List<Wait> awaited) {
    return new Renewal(
        number, state, serving, candidate, revision, learning, comparison, awaited, history);
  }

  Renewal numbered(long place) {
    return new Renewal(
        place, status, serving, candidate, revision, learning, comparison, waits, history);
  }
}
