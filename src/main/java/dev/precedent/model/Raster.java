package dev.precedent.model;

import dev.precedent.model.codecs.Resampling;
import java.util.Arrays;
import java.util.stream.Stream;

/** A picture's pixels, row by row, from 0 for black to 1: one plane, or red, green and blue. */
public final class Raster {
  private static final double[] LUMA = {0.299, 0.587, 0.114};

  private final int width;
  private final int height;
  private final double[][] planes;

  /** The planes are not copied, and are not to be changed. */
  public Raster(int width, int height, double[]... planes) {
    if (width < 1
        || (planes.length != 1 && planes.length != LUMA.length)
        || Stream.of(planes)
            .anyMatch(plane -> plane.length == 0 || plane.length != (long) width * height)) {
      throw new InputException("a raster has one plane or three, each of width times height.");
    }
    this.width = width;
    this.height = height;
    this.planes = planes;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public boolean isGrey() {
    return planes.length == 1;
  }

  /** A copy of red (0), green (1) or blue (2). */
  public double[] channel(int channel) {
    return planes[isGrey() ? 0 : channel].clone();
  }

  /** How bright a pixel is, by ITU-R BT.601. */
  public double grey(int x, int y) {
    int at = y * width + x;
    return isGrey()
        ? planes[0][at]
        : LUMA[0] * planes[0][at] + LUMA[1] * planes[1][at] + LUMA[2] * planes[2][at];
  }

  /** How bright each pixel is. */
  public double[] greys() {
    if (isGrey()) {
      return channel(0);
    }
    double[] greys = new double[width * height];
    Arrays.setAll(greys, at -> grey(at % width, at / width));
    return greys;
  }

  /** In its own proportions, with a longer side of so many pixels. */
  public Raster fitted(int side) {
    double scale = (double) side / Math.max(width, height);
    return resized(
        (int) Math.max(1, Math.round(width * scale)),
        (int) Math.max(1, Math.round(height * scale)));
  }

  public Raster resized(int newWidth, int newHeight) {
    Resampling across = new Resampling(width, newWidth);
    Resampling down = new Resampling(height, newHeight);
    double[][] resized = new double[planes.length][newWidth * newHeight];
    double[] narrow = new double[newWidth * height];
    for (int p = 0; p < planes.length; p++) {
      double[] plane = planes[p];
      Arrays.setAll(narrow, at -> across.at(at % newWidth, plane, at / newWidth * width, 1));
      Arrays.setAll(resized[p], at -> down.at(at / newWidth, narrow, at % newWidth, newWidth));
    }
    return new Raster(newWidth, newHeight, resized);
  }
}
