package dev.precedent.statistics.novelty;

import dev.precedent.model.Values;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The length in nats of a message that states a mixture and then the points (Figueiredo and Jain
 * 2002). Within a component the attributes are taken as unrelated, since a small group can state no
 * more.
 */
final class MessageLength {
  /**
   * The least variance, as a part of that over all cases; without one, two near twins would be a
   * class.
   */
  private static final double FLOOR = 0.01;

  private MessageLength() {}

  /** With one component for each of some parts of the points. */
  static double of(Space space, List<List<Space.Point>> parts) {
    List<Tally> tallies = parts.stream().map(Tally.empty(Values.NONE, space)::plus).toList();
    double points = tallies.stream().mapToInt(Tally::count).sum();
    double parameters =
        2.0 * space.numbers().size()
            + space.categories().stream().mapToInt(each -> each.values().size() - 1).sum();
    double length =
        tallies.stream()
            .mapToDouble(
                each ->
                    parameters / 2 * Math.log(each.count() / 12.0)
                        + Math.log(points / 12) / 2
                        + (parameters + 1) / 2)
            .sum();
    for (Space.Point point : parts.stream().flatMap(List::stream).toList()) {
      double[] logs =
          tallies.stream()
              .mapToDouble(each -> Math.log(each.count() / points) + logDensity(each, point))
              .toArray();
      double most = StatUtils.max(logs);
      length -= most + Math.log(DoubleStream.of(logs).map(log -> Math.exp(log - most)).sum());
    }
    return length;
  }

  private static double logDensity(Tally tally, Space.Point point) {
    double log = 0;
    for (int i = 0; i < point.numbers().length; i++) {
      double variance = Math.max(FLOOR, tally.scatter(i, i) / tally.count());
      double apart = point.numbers()[i] - tally.mean(i);
      log -=
          Double.isNaN(apart)
              ? 0
              : (Math.log(2 * Math.PI * variance) + apart * apart / variance) / 2;
    }
    for (int i = 0; i < point.levels().length; i++) {
      log += point.levels()[i] < 0 ? 0 : Math.log(tally.chances(i)[point.levels()[i]]);
    }
    return log;
  }
}
