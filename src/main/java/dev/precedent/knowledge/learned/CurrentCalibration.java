package dev.precedent.knowledge.learned;

import dev.precedent.model.InputException;
import java.util.Optional;

/**
 * The calibration that a domain has: the learned one, or else that of {@code init}.
 *
 * @param expected whether it has one at all, be it stale or damaged
 * @param calibration that one, if it holds for the knowledge as it is
 * @param rules the fingerprint of the rules that it was measured with
 * @param drift what has changed since
 * @param warning why that of {@code init} is set aside, or empty
 */
public record CurrentCalibration(
    boolean expected,
    Optional<Calibration> calibration,
    String rules,
    Drift drift,
    String warning) {
  public static CurrentCalibration read(
      LearnedKnowledge taught, Optional<String> file, Drift.Gauge gauge) {
    Learned learned = taught.learned();
    if (learned != null) {
      return new CurrentCalibration(
          learned.confidence() != null || file.isPresent(),
          Optional.ofNullable(learned.confidence()),
          learned.basis().rules(),
          taught.drift(),
          "");
    } else if (file.isEmpty()) {
      return new CurrentCalibration(
          !taught.warning().isEmpty(), Optional.empty(), "", Drift.NONE, "");
    }
    try {
      CalibrationFile read = CalibrationFile.parse(file.get());
      return gauge
          .since(read.outline(), "")
          .map(
              drift ->
                  new CurrentCalibration(
                      true,
                      Optional.of(
                          drift.retuned().isEmpty()
                              ? read.confidence()
                              : read.confidence().lapsed()),
                      read.rules(),
                      drift,
                      ""))
          .orElseGet(() -> setAside("the attributes of domain.yaml have changed since."));
    } catch (InputException e) {
      return setAside("it is damaged: " + e.getMessage());
    }
  }

  private static CurrentCalibration setAside(String why) {
    return new CurrentCalibration(
        true,
        Optional.empty(),
        "",
        Drift.NONE,
        "No answer skips review, since "
            + CalibrationFile.FILE
            + " is not used: "
            + why
            + " Run learn, or delete that file.");
  }
}
