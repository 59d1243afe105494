package dev.precedent.authoring;

import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.TaskResult;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A test of the rules.
 *
 * @param name what it shows
 * @param file the file that holds it
 * @param line where it begins
 * @param context the context that it runs in, or empty
 * @param problem what is solved; without one, maintenance runs on its cases
 * @param date the day of the decision, unless it is today
 * @param results what the calls, messages and timers of the process give
 * @param cases its own cases; without them, the stored ones serve
 * @param confirm the outcome that is then confirmed
 * @param expectations what must come of that
 */
public record Scenario(
    String name,
    String file,
    int line,
    String context,
    Optional<Values> problem,
    Optional<LocalDate> date,
    List<TaskResult> results,
    Optional<List<Case>> cases,
    Optional<Map<String, Value>> confirm,
    List<Expectation> expectations) {}
