package dev.precedent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Json;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One learning or evaluation that a server runs.
 *
 * @param id its name
 * @param kind {@code learning} or {@code evaluation}
 * @param revision that of the cases when it began
 * @param status {@code running}, {@code done} or {@code failed}
 * @param task what it is doing
 * @param done how much of that is done
 * @param total out of how much; negative if that is not known
 * @param version once it is done, the version that is published, or that was evaluated
 * @param report and what {@code learn} or {@code evaluate} would print as JSON
 * @param error why it failed, or empty
 */
public record Job(
    String id,
    String kind,
    long revision,
    String status,
    String task,
    long done,
    long total,
    @Nullable String version,
    @Nullable JsonNode report,
    String error) {
  /** The kinds. */
  public static final String LEARNING = "learning";

  public static final String EVALUATION = "evaluation";

  public boolean running() {
    return status.equals("running");
  }

  static Job begun(String kind, long revision) {
    return new Job(
        UUID.randomUUID().toString(), kind, revision, "running", "Starting", 0, -1, null, null, "");
  }

  Job at(String newTask, long newDone, long newTotal) {
    return new Job(id, kind, revision, status, newTask, newDone, newTotal, null, null, "");
  }

  Job finished(String newVersion, Object result) {
    return new Job(
        id,
        kind,
        revision,
        "done",
        "",
        1,
        1,
        newVersion,
        Json.read(Json.write(result), JsonNode.class),
        "");
  }

  Job failed(String why) {
    return new Job(id, kind, revision, "failed", task, done, total, null, null, why);
  }
}
