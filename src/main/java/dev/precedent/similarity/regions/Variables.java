package dev.precedent.similarity.regions;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The variables of a shape while it is made. Arithmetic on them adds one for each operation. */
final class Variables {
  /** The most in one case. */
  private static final int MOST = 500;

  /** By what part of its size a strict limit is moved inwards. */
  private static final double STRICT = 1e-7;

  final List<Definition> definitions = new ArrayList<>();

  /** For each, where it has a value. */
  private final List<Condition> domains = new ArrayList<>();

  private final Map<Object, Integer> known = new HashMap<>();

  int add(Axis axis) {
    return define(axis, () -> axis, Condition.always());
  }

  /** The variable that equals a linear form. */
  int of(Linear form) {
    if (form.factors().size() == 1 && form.equals(Linear.variable(form.factors().firstKey()))) {
      return form.factors().firstKey();
    }
    return define(
        form,
        () ->
            new Definition.Sum(
                form.factors().keySet().stream().mapToInt(i -> i).toArray(),
                form.factors().values().stream().mapToDouble(f -> f).toArray(),
                form.constant()),
        Condition.always());
  }

  Condition domain(int variable) {
    return domains.get(variable);
  }

  Linear product(Linear first, Linear second) {
    if (first.isConstant() || second.isConstant()) {
      return first.isConstant() ? second.times(first.constant()) : first.times(second.constant());
    }
    double one = lead(first);
    double other = lead(second);
    int a = of(first.times(1 / one));
    int b = of(second.times(1 / other));
    Definition product =
        a == b
            ? new Definition.Bend(new UnaryFunction.Power(2), a)
            : new Definition.Product(Math.min(a, b), Math.max(a, b));
    return Linear.variable(define(product, () -> product, Condition.always())).times(one * other);
  }

  Linear power(Linear base, Linear exponent) {
    double power = exponent.constant();
    if (!exponent.isConstant()) {
      return bend(
          new UnaryFunction.Exponential(),
          product(exponent, bend(new UnaryFunction.Logarithm(), base)));
    } else if (power == 0 || power == 1 || !Double.isFinite(power)) {
      return power == 1 ? base : Linear.of(power == 0 ? 1 : Double.NaN);
    }
    return power < 0 && power != -1
        ? power(power(base, Linear.of(-power)), Linear.of(-1))
        : bend(new UnaryFunction.Power(power), base);
  }

  Linear bend(UnaryFunction function, Linear argument) {
    boolean logarithm = function instanceof UnaryFunction.Logarithm;
    Condition domain =
        logarithm || (function instanceof UnaryFunction.Power raised && raised.power() % 1 != 0)
            ? atMostZero(argument.times(-1), logarithm)
            : Condition.always();
    if (argument.isConstant() || !argument.isFinite()) {
      return Linear.of(
          domain.equals(Condition.always()) && argument.isFinite()
              ? function.at(argument.constant())
              : Double.NaN);
    }
    Definition bend = new Definition.Bend(function, of(argument));
    return Linear.variable(define(bend, () -> bend, domain));
  }

  /** That a form is at most 0 or, if strictly, below it. */
  Condition atMostZero(Linear form, boolean strictly) {
    if (form.isConstant() || !form.isFinite()) {
      return form.isFinite() && (strictly ? form.constant() < 0 : form.constant() <= 0)
          ? Condition.always()
          : Condition.never();
    }
    double lead = form.factors().size() == 1 ? lead(form) : Math.signum(lead(form));
    SortedMap<Integer, Double> factors = new TreeMap<>(form.factors());
    factors.replaceAll((any, factor) -> factor / lead);
    int variable = of(new Linear(factors, 0));
    double limit = -form.constant() / lead + 0.0;
    double gap =
        strictly ? STRICT * (limit == 0 ? Math.min(1, size(factors)) : Math.abs(limit)) : 0;
    double leeway = strictly ? gap / 2 : Double.POSITIVE_INFINITY;
    return Condition.all(
        List.of(
            domain(variable),
            lead > 0
                ? new Condition.Within(variable, Double.NEGATIVE_INFINITY, limit - gap, leeway)
                : new Condition.Within(variable, limit + gap, Double.POSITIVE_INFINITY, leeway)));
  }

  /** About how large a sum gets, as far as its axes tell. */
  private double size(Map<Integer, Double> factors) {
    return factors.entrySet().stream()
        .mapToDouble(
            each ->
                Math.abs(each.getValue())
                    * (definitions.get(each.getKey()) instanceof Axis axis
                        ? Math.max(Math.abs(axis.low()), Math.abs(axis.high()))
                        : 1))
        .filter(size -> size > 0)
        .max()
        .orElse(1);
  }

  /** The factor of a single variable, which can stand outside an operation; else the first. */
  private static double lead(Linear form) {
    return requireNonNull(form.factors().get(form.factors().firstKey()));
  }

  private int define(Object key, Supplier<Definition> maker, Condition own) {
    Integer earlier = known.get(key);
    if (earlier != null) {
      return earlier;
    } else if (definitions.size() == MOST) {
      throw new InputException(
          "the case's constraints have more than " + MOST + " attributes and operations in all.");
    }
    Definition definition = maker.get();
    domains.add(
        Condition.all(
            Stream.concat(Stream.of(own), IntStream.of(definition.inputs()).mapToObj(domains::get))
                .toList()));
    definitions.add(definition);
    known.put(key, definitions.size() - 1);
    return definitions.size() - 1;
  }
}
