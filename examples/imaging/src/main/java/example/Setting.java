package example;

import dev.precedent.imaging.Mask;
import dev.precedent.model.Raster;
import dev.precedent.model.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How to segment: smooth the picture, keep what is bright enough, and take the largest piece.
 *
 * @param blur the deviation of the Gaussian, in pixels
 * @param level the threshold, from the background's grey (0) to the peak's (1)
 */
public record Setting(double blur, double level) {
  /** The quality of each setting of a grid, on one scene. */
  static Map<Setting, Double> search(Scene scene) {
    Raster pixels = scene.picture().pixels();
    Map<Setting, Double> qualities = new LinkedHashMap<>();
    for (double blur : List.of(0.0, 0.6, 1.0, 1.5, 2.2, 3.0)) {
      Smoothed smoothed = new Smoothed(pixels, blur);
      for (double level : List.of(0.35, 0.42, 0.5, 0.58, 0.65)) {
        qualities.put(new Setting(blur, level), scene.quality(smoothed.segment(level)));
      }
    }
    return qualities;
  }

  static Setting of(Values solution) {
    return new Setting(
        solution.number("blur").orElseThrow(), solution.number("level").orElseThrow());
  }

  Mask segment(Raster pixels) {
    return new Smoothed(pixels, blur).segment(level);
  }
}
