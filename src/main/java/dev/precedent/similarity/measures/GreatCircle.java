package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;

/**
 * For places: a curve over their distance in kilometres, by the haversine formula on a sphere.
 *
 * @param curve the score of each distance
 */
public record GreatCircle(Curve curve) implements Measure {
  private static final double EARTH_RADIUS = 6371.0088;

  @Override
  public double score(Value query, Value stored) {
    Value.Place from = (Value.Place) query;
    Value.Place to = (Value.Place) stored;
    double h =
        haversine(to.lat() - from.lat())
            + Math.cos(Math.toRadians(from.lat()))
                * Math.cos(Math.toRadians(to.lat()))
                * haversine(to.lon() - from.lon());
    return h == 0 ? 1 : curve.at(2 * EARTH_RADIUS * Math.asin(Math.sqrt(Math.min(1, h))));
  }

  /** A concave function of a distance is one too. */
  @Override
  public boolean isMetric() {
    return curve.isConvex();
  }

  private static double haversine(double degrees) {
    double sine = Math.sin(Math.toRadians(degrees) / 2);
    return sine * sine;
  }
}
