package dev.precedent.cycle;

import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.model.process.Supervision;
import dev.precedent.model.process.TaskResult;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/**
 * A problem to answer.
 *
 * @param problem it may have values that are new to an inferred list
 * @param date the day for which the answer is to hold
 * @param results what the calls, messages and timers are to give, where nobody is really asked.
 *     Each ends the first wait that has its task or its name
 * @param supervision what monitoring has to tell the rules
 */
public record Request(
    Values problem, LocalDate date, List<TaskResult> results, Supervision supervision) {
  /** One that monitoring has no say in. */
  public Request(Values problem, LocalDate date, List<TaskResult> results) {
    this(problem, date, results, Supervision.NONE);
  }

  public Request under(Supervision other) {
    return new Request(problem, date, results, other);
  }

  /** For today. */
  public static Request of(Values problem) {
    return new Request(problem, today(), List.of());
  }

  /** That which a decision was made from. */
  public static Request of(Decision decision) {
    return new Request(
        decision.asked(),
        LocalDate.parse(decision.date()),
        decision.process().tasks(),
        decision.process().supervised());
  }

  /** The date of a decision for which the caller gives none. */
  public static LocalDate today() {
    return LocalDate.now(ZoneId.systemDefault());
  }
}
