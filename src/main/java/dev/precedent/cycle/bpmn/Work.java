package dev.precedent.cycle.bpmn;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a step does. */
public sealed interface Work {
  /** Begins a run: for a new problem, or for a confirmed outcome. */
  record Start(boolean outcome) implements Work {}

  /** Ends one path or, if it terminates, all those of its process or sub-process. */
  record End(boolean terminates) implements Work {}

  /** Only marks a place on the path. */
  record Pass() implements Work {}

  /** One of Precedent's own operations. */
  record Serve(Operation operation) implements Work {}

  /** Runs a group of rules, or a decision model if it is known to name one. */
  record Rules(String group, boolean model) implements Work {}

  /** Edits the problem or the solution. */
  record Script(Code code) implements Work {}

  /** Waits for a verdict from someone in any of some groups. */
  record Review(List<Code> groups, Optional<Repeat> repeat) implements Work {}

  /**
   * How often a review is given.
   *
   * @param over a count, or a list with an item for each time
   * @param item the name by which its groups read that item, or empty
   * @param until when the others are no longer needed
   */
  record Repeat(Code over, String item, boolean sequential, Optional<Code> until) {}

  /** Calls a handler or an address, and waits for its result, which may take so long. */
  record Call(String name, Duration longest) implements Work {
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** When a call that begins now is taken for lost, in milliseconds since 1970. */
    public long lostAt() {
      return Instant.now().plus(longest).plus(GRACE).toEpochMilli();
    }
  }

  /** Waits for a message. */
  record Receive(String message) implements Work {}

  /** Sends a message, as an event. */
  record Send(String message) implements Work {}

  /** Waits for a duration, a time, or each turn of a cycle. */
  record Delay(Code when) implements Work {}

  /** Ends with an error. */
  record Throw(String code) implements Work {}

  /** Takes an error with this code; with an empty one, any. */
  record Catch(String code) implements Work {}

  /** Splits or joins paths. */
  record Gateway(Kind kind) implements Work {
    /** How many paths it takes, or waits for. */
    public enum Kind {
      EXCLUSIVE,
      INCLUSIVE,
      PARALLEL
    }
  }

  /**
   * Waits for the first of the events on its boundary, which is what an event-based gateway does.
   */
  record Race() implements Work {}

  /** Holds other steps. */
  record Sub() implements Work {}
}
