package dev.precedent.similarity.regions;

import dev.precedent.expression.Expression;
import dev.precedent.model.Case;
import dev.precedent.model.Hull;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Similarity;
import dev.precedent.support.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A case with constraints, ready to be searched by any number of threads. It is parsed only when it
 * must be solved.
 */
public final class Region {
  final Vocabulary vocabulary;
  final Hull hull;
  private final Case stored;
  private final Values outline;
  private final Supplier<List<Expression>> parsed;
  private final Supplier<Shape> shape;
  private Map.@Nullable Entry<List<Object>, List<Point>> sampled;

  /**
   * Takes a case that fits the vocabulary.
   *
   * @throws InputException if its constraints no longer do
   */
  public Region(Case general, Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    stored = general;
    parsed = new Lazy<>(() -> CaseAdmission.parse(general, vocabulary));
    shape = new Lazy<>(() -> new Translator(general, vocabulary, parsed.get()).shape(List.of()));
    hull =
        general
            .constraints()
            .hull()
            .filter(known -> known.stamp() == HullBuilder.stamp(general, vocabulary, known.reads()))
            .orElseGet(this::examine);
    outline = vocabulary.derive(general.narrowedTo(hull.box()).problem());
  }

  Case stored() {
    return stored;
  }

  /** Its problem, with virtual attributes, cut down to its bounding box. */
  public Values outline() {
    return outline;
  }

  /** A value that holds all that an attribute can be, in the problem or the solution. */
  public Value span(String attribute) {
    Value narrowed =
        outline.get(attribute).isKnown() ? outline.get(attribute) : hull.box().get(attribute);
    return narrowed.isKnown() ? narrowed : stored.get(attribute);
  }

  /**
   * The case at one of its points, which has some values; empty if it has no such point. The values
   * must be points for all of its problem that its constraints read.
   */
  public Optional<Case> at(Values wanted) {
    Shape own = shape.get();
    double[] values = new double[own.size()];
    Box box = own.declared.copy();
    for (int variable : own.axes) {
      Axis axis = own.axis(variable);
      Value value = wanted.get(axis.name());
      if (value instanceof Value.Point
          ? !box.narrow(variable, axis.numberOf(value), axis.numberOf(value))
          : hull.reads().contains(axis.name()) && !vocabulary.inSolution(axis.attribute())) {
        return Optional.empty();
      }
      values[variable] = box.middle(variable);
    }
    Objective pinned = new Objective();
    IntStream.of(own.axes).filter(axis -> box.width(axis) == 0).forEach(pinned.felt::set);
    return PointRepair.near(own, box, values, axis -> false)
        .map(
            point -> {
              PointRefiner polish = new PointRefiner(point, pinned, any -> true);
              polish.settle(vocabulary);
              return stored.narrowedTo(polish.point().toValues());
            });
  }

  Shape shape(List<Formula> demands) {
    return demands.isEmpty()
        ? shape.get()
        : new Translator(stored, vocabulary, parsed.get()).shape(demands);
  }

  /** They are drawn once, and kept for as long as the settings and the weights stay. */
  synchronized List<Point> samples(Sampling sampling, Similarity similarity) {
    List<Object> key =
        List.of(sampling, sampling.count() instanceof Sampling.ByWeight ? similarity : "");
    if (sampled == null || !sampled.getKey().equals(key)) {
      Shape own = shape.get();
      Box box = own.declared.copy();
      for (int axis : own.axes) {
        if (own.axis(axis).attribute().type() instanceof Type.Ordered line) {
          Type.Range span = line.span(span(own.axis(axis).name()));
          box.narrow(axis, span.low(), span.high());
        }
      }
      sampled =
          Map.entry(
              key,
              new Samples(own, box, sampling.spacing(), vocabulary)
                  .draw(sampling.count(), similarity));
    }
    return sampled.getValue();
  }

  /** A point of the case's own shape in one that may have a query's conditions too. */
  Optional<Point> pointOf(Shape other, Point own) {
    return other.equals(own.shape) ? Optional.of(own) : pointOf(other, own.toValues());
  }

  Optional<Point> pointOf(Shape other, Values known) {
    double[] values = new double[other.size()];
    Arrays.setAll(values, other.declared::middle);
    IntStream.of(other.axes)
        .filter(axis -> known.get(other.axis(axis).name()).isKnown())
        .forEach(
            axis -> values[axis] = other.axis(axis).numberOf(known.get(other.axis(axis).name())));
    return Optional.of(new Point(other, values))
        .filter(Point::isInside)
        .or(() -> PointRepair.near(other, other.declared, values, axis -> false));
  }

  private Hull examine() {
    try {
      if (!CaseAdmission.opened(stored, vocabulary, parsed.get()).equals(stored)) {
        throw new InputException("its constraints now read an attribute that it has no value for.");
      }
      return CaseAdmission.examine(stored, vocabulary, parsed.get(), false);
    } catch (InputException e) {
      throw new InputException(
          "domain.yaml no longer fits stored case %s: %s Put back what was changed, or edit or retire the case; it is unchanged."
              .formatted(Spelling.quote(stored.id()), e.getMessage()),
          e);
    }
  }
}
