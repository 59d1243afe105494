package dev.precedent.monitoring;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.knowledge.Promise;
import dev.precedent.model.process.Alarm;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a domain does on real problems and outcomes.
 *
 * @param figures those of all the decisions that were asked for; in JSON their keys stand beside
 *     the others
 * @param from the first day that has one; null if none has
 * @param to the last
 * @param heldOut what the knowledge in use did on held-out cases; null if that was not measured
 * @param errorLimit the most that may be wrong of the answers that skip review; null without a
 *     limit
 * @param tolerances by number, the error within which an answer counts as right; empty unless the
 *     solution has only numbers
 * @param alarms those that hold now
 * @param shifts those of the latest problems
 * @param periods the figures of each, oldest first
 * @param by the attribute of the groups, or empty
 * @param groups the figures of each of its values
 * @param notes what limits the figures
 */
public record MonitorReport(
    @JsonUnwrapped LiveFigures figures,
    @Nullable String from,
    @Nullable String to,
    @Nullable Promise heldOut,
    @Nullable Double errorLimit,
    Map<String, Double> tolerances,
    List<Alarm> alarms,
    List<Shift> shifts,
    List<LiveFigures> periods,
    String by,
    List<LiveFigures> groups,
    List<String> notes) {}
