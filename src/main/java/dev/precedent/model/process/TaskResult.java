package dev.precedent.model.process;

import dev.precedent.model.Values;
import dev.precedent.support.Timestamps;

/**
 * What ended a wait for a call, a message or a timer. A replay takes it from here.
 *
 * @param task the id of the BPMN element
 * @param name that of the call or the message, or the timer's label
 * @param kind which of the three it is
 * @param findings what it added to the problem
 * @param error the code of a call that failed, or empty
 * @param note why it failed, or what was not read of its reply; or empty
 * @param by who sent a message, or empty
 * @param at when, in ISO 8601
 * @param step how many nodes of the decision's path had run before it
 */
public record TaskResult(
    String task,
    String name,
    Wait.Kind kind,
    Values findings,
    String error,
    String note,
    String by,
    String at,
    int step) {

  /** The end of a wait, as of now. */
  public static TaskResult of(Wait wait, Values findings, String note, String by) {
    return new TaskResult(
        wait.task(), wait.name(), wait.kind(), findings, "", note, by, Timestamps.now(), 0);
  }

  /** A call that has failed, as of now. */
  public static TaskResult failed(Wait call, String code, String why) {
    return new TaskResult(
        call.task(), call.name(), call.kind(), Values.NONE, code, why, "", Timestamps.now(), 0);
  }

  /** This result for some wait, at some step. */
  public TaskResult ending(Wait wait, int newStep) {
    return new TaskResult(
        wait.task(), wait.name(), wait.kind(), findings, error, note, by, at, newStep);
  }
}
