package dev.precedent.knowledge.yaml;

import dev.precedent.model.Type;
import dev.precedent.similarity.measures.Curve;
import dev.precedent.similarity.measures.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads the measures of distance. Where a width is left out, it is that of the attribute's range.
 */
public final class CurveParser {
  private static final String[] CURVES = {
    "linear", "threshold", "polynomial", "exponential", "sigmoid", "trapezoid", "constant"
  };

  private CurveParser() {}

  public static Difference difference(Yaml entry, Type.Ordered line) {
    DoubleSupplier width =
        () -> {
          Type.Range range = line.range();
          if (range == null) {
            throw entry.fault("this measure needs a width, or the attribute a range.");
          }
          return range.width();
        };
    if (entry.isMapping() && (entry.find("below").isPresent() || entry.find("above").isPresent())) {
      entry.allow("below", "above");
      Function<String, Curve> side =
          key ->
              entry
                  .find(key)
                  .map(given -> curve(given, width))
                  .orElseGet(() -> new Curve.Linear(width.getAsDouble()));
      return new Difference.Sided(side.apply("below"), side.apply("above"));
    }
    Yaml.Choice choice =
        entry.choice(
            Stream.concat(
                    Stream.of(CURVES), Stream.of("cyclic", "piecewise", "below", "above", "custom"))
                .toArray(String[]::new));
    return switch (choice.word()) {
      case "cyclic" -> cyclic(choice.parameters());
      case "piecewise" -> piecewise(choice.parameters());
      default -> Difference.symmetric(curve(entry, width));
    };
  }

  public static Curve curve(Yaml entry, DoubleSupplier width) {
    Yaml.Choice choice = entry.choice(CURVES);
    if (choice.word().equals("linear")) {
      return new Curve.Linear(choice.given().map(Yaml::positive).orElseGet(width::getAsDouble));
    }
    Yaml given = choice.parameters();
    return switch (choice.word()) {
      case "threshold" -> new Curve.Threshold(given.nonNegative());
      case "exponential" -> new Curve.Exponential(given.positive());
      case "polynomial" -> polynomial(given, width);
      case "sigmoid" -> sigmoid(given);
      case "trapezoid" -> trapezoid(given);
      default -> new Curve.Constant(given.fraction());
    };
  }

  private static Curve polynomial(Yaml given, DoubleSupplier width) {
    if (!given.isMapping()) {
      return new Curve.Polynomial(width.getAsDouble(), given.positive());
    }
    given.allow("power", "width");
    return new Curve.Polynomial(
        given.find("width").map(Yaml::positive).orElseGet(width::getAsDouble),
        given.require("power").positive());
  }

  private static Curve sigmoid(Yaml given) {
    given.allow("half", "softness");
    double half =
        given.find("softness").isPresent()
            ? given.require("half").nonNegative()
            : given.require("half").positive();
    return new Curve.Sigmoid(half, given.find("softness").map(Yaml::positive).orElse(half / 5));
  }

  private static Curve trapezoid(Yaml given) {
    given.allow("full", "zero");
    double full = given.require("full").nonNegative();
    double zero = given.require("zero").positive();
    if (zero <= full) {
      throw given.fault("a trapezoid's zero must be farther than its full.");
    }
    return new Curve.Trapezoid(full, zero);
  }

  private static Difference cyclic(Yaml given) {
    if (!given.isMapping()) {
      return new Difference.Cyclic(given.positive(), new Curve.Linear(given.positive() / 2));
    }
    given.allow("period", "curve");
    double period = given.require("period").positive();
    return new Difference.Cyclic(period, curve(given.require("curve"), () -> period / 2));
  }

  private static Difference piecewise(Yaml given) {
    List<Difference.Piecewise.Knot> knots = new ArrayList<>();
    for (Yaml point : given.items()) {
      List<Yaml> pair = point.items();
      if (pair.size() != 2
          || (!knots.isEmpty()
              && pair.get(0).number() <= knots.get(knots.size() - 1).difference())) {
        throw point.fault("each point is [difference, score], and the differences must rise.");
      }
      knots.add(new Difference.Piecewise.Knot(pair.get(0).number(), pair.get(1).fraction()));
    }
    Difference function = new Difference.Piecewise(List.copyOf(knots));
    if (knots.isEmpty() || function.at(0) != 1) {
      throw given.fault("equal values must score 1: add the point [0, 1].");
    }
    return function;
  }
}
