package example;

import dev.precedent.Reasoner;
import dev.precedent.imaging.Texture;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Numbers;
import dev.precedent.model.Raster;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Parameter selection: proposes the setting that worked for pictures with like statistics. */
final class Advisor implements AutoCloseable {
  /** A proposal whose quality is this close to the best of a search is accepted as it is. */
  private static final double GOOD_ENOUGH = 0.005;

  private final Reasoner cases = Reasoner.openResources("segmentation");

  /**
   * One round of the cycle: propose a setting, judge it by the true mask, mend it, and retain it.
   */
  void practise(Scene scene) {
    Raster pixels = scene.picture().pixels();
    Map<Setting, Double> qualities = Setting.search(scene);
    Decision decision = cases.solve(statistics(pixels));
    if (decision.solution() != null) {
      Setting proposed = Setting.of(decision.solution());
      qualities.put(proposed, scene.quality(proposed.segment(pixels)) + GOOD_ENOUGH);
    }
    Setting best = Collections.max(qualities.entrySet(), Map.Entry.comparingByValue()).getKey();
    cases.confirm(
        decision.id(),
        Map.of("blur", best.blur(), "level", best.level()),
        new Note(
            "quality check",
            "Overlap with the true mask: " + Numbers.rounded(scene.quality(best.segment(pixels)))));
  }

  /**
   * The proposal, and then the precedents' own settings to fall back on, the most unlike it first.
   */
  List<Setting> advise(Raster pixels) {
    Decision decision = cases.dryRun(statistics(pixels));
    Setting proposed = Setting.of(decision.solution());
    return Stream.concat(
            Stream.of(proposed),
            decision.precedents().stream()
                .map(precedent -> Setting.of(precedent.solution()))
                .sorted(
                    Comparator.comparingDouble(other -> -Math.abs(other.blur() - proposed.blur()))))
        .distinct()
        .toList();
  }

  long count() {
    return cases.cases().count();
  }

  private static Map<String, Double> statistics(Raster pixels) {
    Smoothed smoothed = new Smoothed(pixels, 2);
    Texture texture = Texture.of(pixels);
    return Map.of(
        "noise", Math.min(1, texture.contrast() / smoothed.contrast / 2),
        "extent", (double) smoothed.above(0.5).area() / (pixels.width() * pixels.height()),
        "skew", texture.skew(),
        "correlation", texture.correlation());
  }

  @Override
  public void close() {
    cases.close();
  }
}
