package dev.precedent.model.process;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a decision's process waits for, and has received.
 *
 * @param waits what it waits for now
 * @param tasks what calls, messages and timers have given, oldest first
 * @param asked the problem as the caller gave it, if the process added to it or changed it before
 *     the retrieval; else null
 * @param added the findings that came after the retrieval; null if none did
 * @param pending the answer so far, while the process waits for anything but a review; else null.
 *     It is not to be acted on
 * @param facts those that later rules read
 * @param supervision the alarms and the spot check that its rules saw; null without any
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ProcessState(
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Wait> waits,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<TaskResult> tasks,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values asked,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values added,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values pending,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<KeptFact> facts,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Supervision supervision) {

  /** That of a process which ran through on the problem alone. */
  public static final ProcessState NONE =
      new ProcessState(List.of(), List.of(), null, null, null, List.of(), null);

  /** The waits of one kind. */
  public List<Wait> waitsFor(Wait.Kind kind) {
    return waits.stream().filter(wait -> wait.kind() == kind).toList();
  }

  /** All that tasks have added to the problem; the latest of each attribute. */
  public Values findings() {
    return tasks.stream()
        .map(TaskResult::findings)
        .reduce(Values.NONE, (earlier, later) -> earlier.with(later.known()));
  }

  /** How what tasks gave contradicts what was known. */
  public List<String> conflicts() {
    return tasks.stream().map(TaskResult::conflict).filter(each -> !each.isEmpty()).toList();
  }

  /** This state with other waits. With none, no answer is pending. */
  public ProcessState waiting(List<Wait> others) {
    return new ProcessState(
        others, tasks, asked, added, others.isEmpty() ? null : pending, facts, supervision);
  }

  /** This state with one more result, which comes after the retrieval. */
  public ProcessState finding(TaskResult result) {
    Values all = requireNonNullElse(added, Values.NONE).with(result.findings().known());
    return new ProcessState(
        waits, after(result).tasks, asked, all.isEmpty() ? null : all, pending, facts, supervision);
  }

  /** This state with one more result. */
  public ProcessState after(TaskResult result) {
    return new ProcessState(
        waits,
        Stream.concat(tasks.stream(), Stream.of(result)).toList(),
        asked,
        added,
        pending,
        facts,
        supervision);
  }

  /** Its supervision, or none. */
  public Supervision supervised() {
    return requireNonNullElse(supervision, Supervision.NONE);
  }
}
