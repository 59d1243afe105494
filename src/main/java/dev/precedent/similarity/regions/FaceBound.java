package dev.precedent.similarity.regions;

import dev.precedent.model.Hull;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.Difference;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Bounds a case's similarity by the faces of its hull. Where the best point of the box lies beyond
 * a face, some attributes must give way, and the cheapest way to do that still costs something.
 */
final class FaceBound {
  private static final int HALVINGS = 14;

  /** The aggregation's power, or a finite one that stands in for a higher. */
  private final double power;

  /** The weighted loss of all terms at the box's best point. */
  private double total;

  private final List<Side> sides = new ArrayList<>();

  /**
   * One attribute of the box.
   *
   * @param from the least of its best values; for one that is not asked, its lower end
   * @param to the greatest
   * @param down the least that its score falls for each unit below them
   * @param up and above them
   */
  private record Side(
      double low,
      double high,
      double from,
      double to,
      double factor,
      double loss,
      double down,
      double up) {}

  /** Takes each term's best score in the box. */
  FaceBound(Comparison comparison, double[] scores, Hull hull, Vocabulary vocabulary) {
    power = Math.min(8, comparison.lossPower());
    double[] factors = comparison.lossFactors();
    Map<String, Integer> places = new HashMap<>();
    for (int place = 0; place < scores.length; place++) {
      total += factors[place] * raise(1 - scores[place]);
      if (Similarity.tells(comparison.asked(place))) {
        places.put(comparison.criterion(place).name(), place);
      }
    }
    hull.box()
        .known()
        .forEach(
            (name, value) -> {
              Attribute attribute = vocabulary.require(name);
              Type.Range span =
                  attribute.type() instanceof Type.Ordered line
                      ? line.span(value)
                      : new Type.Range(0, 0);
              Integer place = places.get(name);
              if (place == null || !(span.width() > 0) || Double.isInfinite(span.width())) {
                sides.add(new Side(span.low(), span.high(), span.low(), span.high(), 0, 0, 0, 0));
              } else if (factors[place] > 0
                  && comparison.criterion(place).measure() instanceof OrderedMeasure along
                  && along.function() instanceof Difference.Sided sided
                  && sided.isConvex()
                  && !along.isLogarithmic()
                  && comparison.asked(place) instanceof Value.Point asked) {
                // A convex curve lies under its chords.
                double wanted = along.line().position(asked);
                double peak = span.clamp(wanted);
                DoubleUnaryOperator fall =
                    end ->
                        end == peak
                            ? 0
                            : (scores[place] - sided.at(end - wanted)) / Math.abs(end - peak);
                sides.add(
                    new Side(
                        span.low(),
                        span.high(),
                        peak,
                        peak,
                        factors[place],
                        1 - scores[place],
                        fall.applyAsDouble(span.low()),
                        fall.applyAsDouble(span.high())));
              } else {
                Term term =
                    new Term(
                        comparison,
                        place,
                        new Shape.Named(
                            0,
                            new Axis(attribute, span.low(), span.high(), List.of()),
                            Condition.always()));
                sides.add(side(term, span, factors[place], scores[place]));
              }
            });
  }

  /** No point behind a face scores more. */
  double behind(double[] face) {
    double excess = -face[sides.size()];
    double size = Math.abs(excess);
    double price = 0;
    for (int i = 0; i < sides.size(); i++) {
      Side side = sides.get(i);
      double term = face[i] == 0 ? 0 : face[i] * (face[i] > 0 ? side.from : side.to);
      excess += term;
      size += Math.abs(term);
      price =
          Math.max(
              price,
              face[i] == 0
                  ? 0
                  : power * side.factor * (face[i] > 0 ? side.down : side.up) / Math.abs(face[i]));
    }
    excess -= 1e-10 * size;
    // Each price for the excess gives a true bound, and the best is where the moves just make it
    // up.
    double best = 0;
    double cheap = 0;
    double dear = price * 1.001;
    for (int halving = 0; halving < HALVINGS && excess > 0 && price > 0; halving++) {
      double tried = (cheap + dear) / 2;
      double left = excess;
      double cost = 0;
      for (int i = 0; i < sides.size(); i++) {
        Side side = sides.get(i);
        double slope = face[i] > 0 ? side.down : side.up;
        double move =
            face[i] == 0 || side.factor == 0
                ? 0
                : move(
                    side,
                    slope,
                    face[i] > 0 ? side.from - side.low : side.high - side.to,
                    tried * Math.abs(face[i]));
        left -= Math.abs(face[i]) * move;
        cost += side.factor * (raise(side.loss + slope * move) - raise(side.loss));
      }
      best = Math.max(best, cost + tried * left);
      cheap = left > 0 ? tried : cheap;
      dear = left > 0 ? dear : tried;
    }
    return best > 0 ? 1 - Math.pow(total + best, 1 / power) : 1;
  }

  /** How far an attribute moves, if each unit earns so much. */
  private double move(Side side, double slope, double room, double reward) {
    double ratio = reward / (power * side.factor * slope);
    if (power == 1 || slope == 0) {
      return ratio > 1 ? room : 0;
    }
    return Math.max(
        0,
        Math.min(
            room, ((power == 2 ? ratio : Math.pow(ratio, 1 / (power - 1))) - side.loss) / slope));
  }

  private double raise(double loss) {
    return power == 1 ? loss : power == 2 ? loss * loss : Math.pow(loss, power);
  }

  private static Side side(Term term, Type.Range span, double factor, double best) {
    List<Term.Knot> knots = term.knots(span.low(), span.high());
    DoubleSummaryStatistics top =
        DoubleStream.concat(
                DoubleStream.of(term.peak(span.low(), span.high())),
                knots.stream().filter(knot -> knot.score() >= best).mapToDouble(Term.Knot::at))
            .summaryStatistics();
    double down = Double.POSITIVE_INFINITY;
    double up = Double.POSITIVE_INFINITY;
    for (Term.Knot knot : knots) {
      double fall = Math.max(0, best - knot.score());
      if (knot.score() > best + 1e-12) {
        return new Side(span.low(), span.high(), span.low(), span.high(), 0, 0, 0, 0);
      } else if (knot.at() < top.getMin()) {
        down = Math.min(down, fall / (top.getMin() - knot.at()));
      } else if (knot.at() > top.getMax()) {
        up = Math.min(up, fall / (knot.at() - top.getMax()));
      }
    }
    return factor == 0
        ? new Side(span.low(), span.high(), span.low(), span.high(), 0, 0, 0, 0)
        : new Side(
            span.low(),
            span.high(),
            top.getMin(),
            top.getMax(),
            factor,
            1 - best,
            Double.isFinite(down) ? down : 0,
            Double.isFinite(up) ? up : 0);
  }
}
