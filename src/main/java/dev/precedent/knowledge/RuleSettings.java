package dev.precedent.knowledge;

import java.time.Duration;
import java.util.Map;

/**
 * What {@code domain.yaml} gives to the rules and the process.
 *
 * @param timeLimit the seconds that one firing of a rule may take
 * @param off by the name of each built-in rule that is switched off, the line that says so
 * @param constants by name, a number, a text, a truth value, a date, or a list or a map of those
 * @param columnTypes by reference table and header, the types that are not left to be inferred
 * @param calls by name, the limits of each task that calls out of the process
 */
public record RuleSettings(
    double timeLimit,
    Map<String, Integer> off,
    Map<String, Object> constants,
    Map<String, Map<String, String>> columnTypes,
    Map<String, CallLimits> calls) {

  /**
   * How long and how often a call is tried.
   *
   * @param timeLimit for each attempt
   * @param retries the attempts after the first
   */
  public record CallLimits(Duration timeLimit, int retries) {
    public static final CallLimits DEFAULT = new CallLimits(Duration.ofSeconds(10), 2);
  }

  public CallLimits limitsOf(String call) {
    return calls.getOrDefault(call, CallLimits.DEFAULT);
  }
}
