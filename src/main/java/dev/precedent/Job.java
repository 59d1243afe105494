package dev.precedent;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One piece of long work that a server runs.
 *
 * @param id its name
 * @param kind {@code learning}, {@code preview} of a learning, {@code renewal}, {@code evaluation},
 *     {@code import}, {@code maintenance} or {@code health}
 * @param revision that of the cases when it began
 * @param status {@code running}, {@code done}, {@code failed} or {@code cancelled}
 * @param task what it is doing
 * @param done how much of that is done
 * @param total out of how much; negative if that is not known
 * @param version once it is done, the version that is published, or that it worked with
 * @param report and what the same command would print as JSON
 * @param error why it has no report, or empty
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
  public static final String RENEWAL = "renewal";
  public static final String PREVIEW = "preview";
  public static final String IMPORT = "import";
  public static final String MAINTENANCE = "maintenance";
  public static final String HEALTH = "health";

  /** JSON's null is no report. */
  public Job {
    report = report == null || report.isNull() ? null : report;
  }

  public boolean running() {
    return status.equals("running");
  }
}
