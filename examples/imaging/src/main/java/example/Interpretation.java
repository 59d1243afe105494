package example;

import dev.precedent.model.Decision;
import dev.precedent.model.Picture;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One picture on its way through the process, which reads {@code weak} and {@code attempts}. */
public final class Interpretation {
  /**
   * What one pass made of the picture: its segmentation, its words, and what the cases say of it.
   */
  public record Attempt(Setting setting, Decision words, Decision whole) {
    String finding() {
      return whole.candidates().get(0).solution().text("finding").orElseThrow();
    }

    /** The support for the finding, times the similarity of the nearest case. */
    double strength() {
      return whole.candidates().get(0).support() * whole.precedents().get(0).similarity();
    }
  }

  final Picture picture;

  // What the steps of the current pass hand on.
  Setting setting;
  Shape shape;
  Decision words;

  private final List<Attempt> attempts = new ArrayList<>();

  Interpretation(Picture picture) {
    this.picture = picture;
  }

  public List<Attempt> getAttempts() {
    return attempts;
  }

  /** Whether the latest answer would go to review, or was withheld. */
  public boolean isWeak() {
    return attempts.get(attempts.size() - 1).whole().status() != Status.SOLVED;
  }

  /** The first attempt with the finding that is strongest over all attempts together. */
  Attempt best() {
    Map<String, Double> strengths =
        attempts.stream()
            .collect(
                Collectors.groupingBy(
                    Attempt::finding, Collectors.summingDouble(Attempt::strength)));
    return Collections.max(
        attempts, Comparator.comparingDouble(each -> strengths.get(each.finding())));
  }

  /** Such as "crack: elongated, with a sharp margin". */
  String description() {
    Values said = best().words().solution();
    return "%s: %s, with a %s margin"
        .formatted(best().finding(), said.get("form"), said.get("margin"));
  }
}
