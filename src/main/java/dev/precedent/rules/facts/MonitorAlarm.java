package dev.precedent.rules.facts;

import dev.precedent.model.Values;
import dev.precedent.model.process.Alarm;

/**
 * An alarm that holds, for the {@code revise} and {@code retain} rules.
 *
 * @param kind {@code errors} or {@code calibration}
 * @param since when it was raised, in ISO 8601
 * @param message what the outcomes showed
 * @param affects whether it bears on this answer
 */
public record MonitorAlarm(String kind, String since, String message, boolean affects) {
  public MonitorAlarm(Alarm alarm, Values answer) {
    this(alarm.kind(), alarm.since(), alarm.message(), alarm.affects(answer));
  }
}
