package example;

import dev.precedent.imaging.Mask;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A generated radiograph of one flaw, with the truth about it. */
record Scene(Picture picture, Mask truth, String finding) {
  private static final List<String> FINDINGS = List.of("pore", "shrinkage", "crack", "inclusion");
  private static final int SIDE = 64;

  /**
   * So many scenes, each finding in turn. They differ in place, size, angle, contrast and noise.
   */
  static List<Scene> generate(int count, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(i -> of(FINDINGS.get(i % FINDINGS.size()), random))
        .toList();
  }

  private static Scene of(String finding, Random random) {
    double centreX = random.nextDouble(26, 38);
    double centreY = random.nextDouble(26, 38);
    double angle = random.nextDouble(Math.PI);
    double radius = random.nextDouble(7, 13);
    double squeeze =
        finding.equals("crack") ? random.nextDouble(0.13, 0.25) : random.nextDouble(0.8, 1);
    double length = finding.equals("crack") ? 1.6 * radius : radius;
    double lobes = finding.equals("inclusion") ? 0.35 : 0;
    double softness = finding.equals("shrinkage") ? 2.5 : 0.3;
    double background = random.nextDouble(0.25, 0.45);
    double contrast = random.nextDouble(0.15, 0.35);
    double noise = contrast * 0.08 * Math.pow(30, random.nextDouble());

    // How far inside the outline each pixel lies.
    IntToDoubleFunction depth =
        at -> {
          double x = at % SIDE - centreX;
          double y = Math.floorDiv(at, SIDE) - centreY;
          double along = x * Math.cos(angle) + y * Math.sin(angle);
          double across = (y * Math.cos(angle) - x * Math.sin(angle)) / squeeze;
          return squeeze
              * (length * (1 + lobes * Math.cos(4 * Math.atan2(across, along)))
                  - Math.hypot(along, across));
        };
    double[] greys = new double[SIDE * SIDE];
    Arrays.setAll(
        greys,
        at ->
            background
                + contrast / (1 + Math.exp(-depth.applyAsDouble(at) / softness))
                + noise * random.nextGaussian());
    return new Scene(
        Picture.of(new Raster(SIDE, SIDE, greys)),
        new Mask(SIDE, SIDE, at -> depth.applyAsDouble(at) > 0),
        finding);
  }

  /** Dice's overlap of a mask with the truth, from 0 to 1. */
  double quality(Mask found) {
    return 2.0
        * found.pixels().filter(at -> truth.has(at % SIDE, at / SIDE)).count()
        / (found.area() + truth.area());
  }
}
