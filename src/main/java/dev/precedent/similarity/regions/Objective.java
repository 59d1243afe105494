package dev.precedent.similarity.regions;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The similarity of a shape's points to one problem. One thread may use it. */
final class Objective {
  /** The attributes that the problem asks for, and that vary. */
  final List<Term> terms = new ArrayList<>();

  /** The variables that those rest on. */
  final BitSet felt = new BitSet();

  /** For each such axis that is not itself compared, the problem's own value. */
  private final Map<Integer, Double> behind = new TreeMap<>();

  private final @Nullable Comparison comparison;

  /** A score for each of the comparison's terms; those of the others never change. */
  private final double[] scores;

  /** Scores every point 1, so that any will do. */
  Objective() {
    comparison = null;
    scores = new double[0];
  }

  /** Takes the case's own problem, with its virtual attributes. */
  Objective(Shape shape, Comparison comparison, Values problem) {
    this.comparison = comparison;
    scores = new double[comparison.terms()];
    for (int place = 0; place < scores.length; place++) {
      Criterion criterion = comparison.criterion(place);
      Shape.Named named = shape.named.get(criterion.name());
      if (named != null && Similarity.tells(comparison.asked(place))) {
        terms.add(new Term(comparison, place, named));
        felt.set(named.variable());
      } else {
        scores[place] = criterion.score(comparison.asked(place), problem.get(criterion.name()));
      }
    }
    BitSet compared = (BitSet) felt.clone();
    shape.withInputs(felt);
    for (int axis : shape.axes) {
      if (felt.get(axis)
          && !compared.get(axis)
          && shape.axis(axis).isOrdered()
          && comparison.problem().get(shape.axis(axis).name()) instanceof Value.Point own) {
        behind.put(axis, shape.axis(axis).numberOf(own));
      }
    }
  }

  double at(Point point) {
    return combine(each(term -> term.score(point)));
  }

  /** No point of a box scores more. */
  double best(Box box) {
    return combine(each(term -> term.best(box)));
  }

  /** The similarity that follows from a score for each of its terms. */
  double combine(double[] own) {
    return comparison == null ? 1 : comparison.combine(all(own));
  }

  boolean isConcave() {
    return comparison == null || comparison.isConcave();
  }

  /** Whether it is a distance that a quadratic programme solves, or comes near to. */
  boolean isRound() {
    return comparison != null
        && comparison.similarity().aggregation() instanceof Aggregation.Minkowski distance
        && distance.p() > 1;
  }

  /** How steeply it rises with each of its terms. */
  double[] slopes(double[] own) {
    double[] slopes = comparison == null ? scores : comparison.slopes(all(own));
    return each(term -> slopes[term.place]);
  }

  /** Each term's part of the weight. */
  double[] weights() {
    return each(term -> requireNonNull(comparison).similarity().importance(term.axis.name()));
  }

  double[] each(ToDoubleFunction<Term> number) {
    double[] numbers = new double[terms.size()];
    Arrays.setAll(numbers, i -> number.applyAsDouble(terms.get(i)));
    return numbers;
  }

  /** The corner or side of a box that would be best if there were no constraint. */
  double[] aim(Box box) {
    double[] values = new double[box.low.length];
    Arrays.setAll(values, box::middle);
    behind.forEach((axis, own) -> values[axis] = box.clamp(axis, own));
    for (Term term : terms) {
      values[term.variable] = term.peak(box.low[term.variable], box.high[term.variable]);
    }
    return values;
  }

  private double[] all(double[] own) {
    for (int i = 0; i < own.length; i++) {
      scores[terms.get(i).place] = own[i];
    }
    return scores;
  }
}
