package dev.precedent.inference;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Element;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.measures.Curve;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** myCBR's functions of the difference between two numbers, as measures. */
final class MyCbrNumbers {
  private final Element function;
  private final double width;

  /** The width is that of the attribute's range. */
  MyCbrNumbers(Element function, double width) {
    this.function = function;
    this.width = width;
  }

  /** The measure as an author writes it; what it cannot hold is told. */
  String measure(Consumer<String> inexact) {
    if (width == 0) {
      return "{threshold: 0}";
    } else if (function.get("type").startsWith("Advanced")) {
      return piecewise(inexact);
    }
    return side("l").equals(side("r"))
        ? side("l")
        : "{below: " + side("l") + ", above: " + side("r") + "}";
  }

  /** Whether it is myCBR's default, under which all numbers are alike. */
  boolean isConstant() {
    return measure(any -> {}).equals("{constant: 1}");
  }

  /** The score of a case that lies so far above the query. */
  double score(double difference) {
    return difference == 0 ? 1 : curve(difference < 0 ? "l" : "r").at(Math.abs(difference));
  }

  private String side(String side) {
    Curve curve = curve(side);
    if (curve instanceof Curve.Sigmoid sigmoid) {
      return "{sigmoid: {half: %s, softness: %s}}"
          .formatted(Numbers.exact(sigmoid.half()), Numbers.exact(sigmoid.softness()));
    } else if (curve instanceof Curve.Threshold step) {
      return "{threshold: " + Numbers.exact(step.limit()) + "}";
    }
    return curve instanceof Curve.Polynomial falling
        ? "{polynomial: " + Numbers.exact(falling.power()) + "}"
        : "{constant: " + Numbers.exact(curve.at(1)) + "}";
  }

  /** myCBR puts a step that lies beyond the range at 0. */
  private Curve curve(String side) {
    double parameter = function.number(side + "param");
    double step = Math.abs(parameter) > width ? 0 : Math.abs(parameter);
    return switch (function.get(side + "type")) {
      case "CONSTANT" -> new Curve.Constant(parameter);
      case "STEP_AT" -> new Curve.Threshold(step);
      case "SMOOTH_STEP_AT" -> new Curve.Sigmoid(step, width / 100);
      case "POLYNOMIAL_WITH" ->
          parameter == 0 ? new Curve.Constant(1) : new Curve.Polynomial(width, parameter);
      default ->
          throw new InputException(
              "the function "
                  + Spelling.quote(function.get("name"))
                  + " has the unknown shape "
                  + Spelling.quote(function.get(side + "type"))
                  + ".");
    };
  }

  /** The ends are implied, and only a function of whole numbers can move them. */
  private String piecewise(Consumer<String> inexact) {
    Map<Double, Double> points = new TreeMap<>(Map.of(-width, 0.0, width, 0.0));
    for (Element point : function.all("point")) {
      if (function.get("type").equals("AdvancedInteger") || Math.abs(point.number("x")) < width) {
        points.put(point.number("x") + 0.0, point.number("y"));
      }
    }
    if (requireNonNullElse(points.put(0.0, 1.0), 1.0) != 1) {
      inexact.accept("equal numbers score 1 here, and less in myCBR.");
    }
    return points.entrySet().stream()
        .map(
            point ->
                "[" + Numbers.exact(point.getKey()) + ", " + Numbers.exact(point.getValue()) + "]")
        .collect(joining(", ", "{piecewise: [", "]}"));
  }
}
