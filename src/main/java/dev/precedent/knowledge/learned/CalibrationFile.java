package dev.precedent.knowledge.learned;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.yaml.RecordFile;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import java.util.Map;
import java.util.Objects;

/**
 * The calibration of the authored similarity, which {@code init} measures. It serves while nothing
 * learned does.
 *
 * @param format the file's format
 * @param confidence the calibration
 * @param rules the fingerprint of the authored rules
 * @param outline that of {@code domain.yaml}
 */
public record CalibrationFile(
    int format, Calibration confidence, String rules, DomainSummary outline) {
  /** Its name in a domain's folder. */
  public static final String FILE = "calibration.yaml";

  private static final int FORMAT = 1;

  private static final String HEADER =
      """
      # Written by "precedent init": how often held-out answers were right, with all findings and with fewer.
      # It serves until "precedent learn" has run. Without it, confidence is only a share of the vote.
      """;

  /** That of some knowledge. */
  public static CalibrationFile of(Knowledge knowledge, Calibration calibration) {
    return new CalibrationFile(
        FORMAT, calibration, knowledge.rulesFingerprint(), knowledge.outline());
  }

  public String text() {
    return RecordFile.write(HEADER, this);
  }

  static CalibrationFile parse(String text) {
    Map<Object, Object> keys = RecordFile.read(text, "confidence", "rules", "outline");
    if (!Objects.equals(keys.get("format"), FORMAT)) {
      throw new InputException("it is not in format " + FORMAT + ".");
    }
    return Json.convert(keys, CalibrationFile.class);
  }
}
