package dev.precedent;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One learning that a server runs.
 *
 * @param id its name
 * @param status {@code running}, {@code done} or {@code failed}
 * @param task what it is doing
 * @param done how much of that is done
 * @param total out of how much; negative if that is not known
 * @param version once it is done, the version that is published
 * @param report and what was learned, as {@code learn --json} gives it
 * @param error why it failed, or empty
 */
public record Job(
    String id,
    String status,
    String task,
    long done,
    long total,
    @Nullable String version,
    @Nullable JsonNode report,
    String error) {
  static Job running(String id, String task, long done, long total) {
    return new Job(id, "running", task, done, total, null, null, "");
  }

  Job failed(String why) {
    return new Job(id, "failed", task, done, total, null, null, why);
  }
}
