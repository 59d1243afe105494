package dev.precedent.similarity.regions;

import static java.util.Objects.requireNonNull;

import dev.precedent.expression.Expression;
import dev.precedent.expression.Operator;
import dev.precedent.expression.Subexpression;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a case's constraints into a shape. A value that the case gives is a constant. */
final class Translator {
  /** The most comparisons and choices in one case, once its conditions are spelt out. */
  private static final int STEPS = 20_000;

  private final Case general;
  private final Vocabulary vocabulary;
  private final Variables variables = new Variables();
  private final Map<String, Shape.Named> named = new HashMap<>();
  private final Map<String, Linear> computed = new HashMap<>();
  private final List<Condition> given = new ArrayList<>();
  private final List<Condition> constraints = new ArrayList<>();
  private int steps;

  /** The virtual attribute whose formula is being read, if any. */
  private String inside = "";

  /** Each divisor in the constraints that is not a constant. */
  final List<Divisor> divisors = new ArrayList<>();

  /** A divisor, with the place of its constraint and what to say if it can be 0. */
  record Divisor(int constraint, Condition isZero, String fault) {}

  /** The case has a value for all that its constraints read. */
  Translator(Case general, Vocabulary vocabulary, List<Expression> parsed) {
    this.general = general;
    this.vocabulary = vocabulary;
    for (Expression constraint : parsed) {
      try {
        constraints.add(condition(constraint.root(), true));
      } catch (InputException e) {
        throw CaseAdmission.fault(general, constraints.size(), String.valueOf(e.getMessage()));
      }
    }
  }

  /** The shape of the constraints alone. */
  Shape shape() {
    Map<String, Shape.Named> ordered = new LinkedHashMap<>();
    vocabulary.names().stream()
        .filter(named::containsKey)
        .forEach(name -> ordered.put(name, named.get(name)));
    return new Shape(
        List.copyOf(variables.definitions), ordered, List.copyOf(constraints), List.copyOf(given));
  }

  /** The shape with a query's conditions, and with each virtual attribute that moves with it. */
  Shape shape(List<Formula> demands) {
    for (Formula demand : demands) {
      attempt(demand, root -> given.add(condition(root, true)));
    }
    for (Attribute attribute : vocabulary.problem()) {
      Formula formula = attribute.formula();
      if (formula != null
          && vocabulary.inputsOf(attribute).anyMatch(input -> named.containsKey(input.name()))) {
        attempt(formula, root -> virtual(attribute, root));
      }
    }
    return shape();
  }

  /** One that reads an unknown value, or cannot be solved for, is left to interval arithmetic. */
  private void attempt(Formula formula, Consumer<Subexpression> reader) {
    if (formula.inputs().stream()
        .map(vocabulary::require)
        .flatMap(vocabulary::inputsOf)
        .allMatch(input -> general.get(input.name()).isKnown())) {
      try {
        reader.accept(((Expression) formula).root());
      } catch (InputException unsolvable) {
        return;
      }
    }
  }

  private void virtual(Attribute attribute, Subexpression root) {
    Axis axis = Axis.computed(attribute);
    if (attribute.isNumber()) {
      Linear form = number(new Subexpression.Reference(attribute, Subexpression.Kind.NUMBER));
      if (!form.isConstant() && form.isFinite()) {
        int variable = variables.of(form);
        named.put(attribute.name(), new Shape.Named(variable, axis, variables.domain(variable)));
      }
      return;
    }
    Condition holds = condition(root, true);
    int variable = variables.add(axis);
    // Where it has no value it is taken as false.
    given.add(new Condition.Whole(variable));
    given.add(
        Condition.either(
            List.of(
                Condition.all(List.of(is(variable, 1), holds)),
                Condition.all(List.of(is(variable, 0), condition(root, false))))));
    named.put(attribute.name(), new Shape.Named(variable, axis, Condition.always()));
  }

  private Condition condition(Subexpression node, boolean wanted) {
    count();
    if (node instanceof Subexpression.Reference reference && reference.attribute().isVirtual()) {
      return within(reference.attribute(), root -> condition(root, wanted));
    }
    if (!(node instanceof Subexpression.Call call)
        || call.operands().get(0).kind() == Subexpression.Kind.TEXT) {
      return choices(node, wanted, open(node).distinct().toList(), Map.of());
    }
    Subexpression first = call.operands().get(0);
    Subexpression second = call.operands().get(call.operands().size() - 1);
    return switch (call.operator()) {
      case NOT -> condition(first, !wanted);
      case AND, OR -> {
        List<Condition> both = List.of(condition(first, wanted), condition(second, wanted));
        yield (call.operator() == Operator.AND) == wanted
            ? Condition.all(both)
            : Condition.either(both);
      }
      case EQUAL, UNEQUAL -> equal(first, second, (call.operator() == Operator.EQUAL) == wanted);
      case LESS -> less(first, second, wanted);
      case MORE -> less(second, first, wanted);
      case AT_MOST -> less(second, first, !wanted);
      case AT_LEAST -> less(first, second, !wanted);
      default -> whole(call, wanted);
    };
  }

  private Condition less(Subexpression first, Subexpression second, boolean wanted) {
    return variables.atMostZero(difference(first, second).times(wanted ? 1 : -1), wanted);
  }

  private Condition equal(Subexpression first, Subexpression second, boolean wanted) {
    if (first.kind() == Subexpression.Kind.TRUTH) {
      return Condition.either(
          List.of(
              Condition.all(List.of(condition(first, true), condition(second, wanted))),
              Condition.all(List.of(condition(first, false), condition(second, !wanted)))));
    }
    Linear difference = difference(first, second);
    List<Condition> sides =
        List.of(
            variables.atMostZero(difference, !wanted),
            variables.atMostZero(difference.times(-1), !wanted));
    return wanted ? Condition.all(sides) : Condition.either(sides);
  }

  /** Two constants that differ by a rounding error, as 0.1 + 0.2 and 0.3 do, are equal. */
  private Linear difference(Subexpression first, Subexpression second) {
    Linear one = number(first);
    Linear difference = one.plus(number(second), -1);
    return difference.isConstant()
            && Math.abs(difference.constant()) < 1e-12 * Math.abs(one.constant())
        ? Linear.of(0)
        : difference;
  }

  private Condition whole(Subexpression.Call call, boolean wanted) {
    Linear form = number(call.operands().get(0));
    if (form.isConstant() || !form.isFinite()) {
      return form.isFinite()
              && new Condition.Whole(0).holds(new double[] {form.constant()}) == wanted
          ? Condition.always()
          : Condition.never();
    } else if (!wanted) {
      throw new InputException(
          at(call) + "integer(...) can be demanded, but not denied or tested.");
    }
    int variable = variables.of(form);
    return Condition.all(List.of(variables.domain(variable), new Condition.Whole(variable)));
  }

  /**
   * A test of categories, sets or truths: the choices of its attributes with which it comes out so.
   */
  private Condition choices(
      Subexpression test, boolean wanted, List<Attribute> open, Map<String, Value> chosen) {
    count();
    if (chosen.size() == open.size()) {
      return test.evaluate(name -> chosen.getOrDefault(name, general.get(name)))
              .equals(new Value.Flag(wanted))
          ? Condition.always()
          : Condition.never();
    }
    Shape.Named own = axis(open.get(chosen.size()));
    if (!own.axis().isListed()) {
      throw new InputException(
          "at position 1: " + own.axis().name() + " can be compared only with its like.");
    }
    List<Condition> options = new ArrayList<>();
    Condition run = Condition.never();
    int from = (int) own.axis().low();
    for (int place = from; place <= own.axis().high() + 1; place++) {
      Condition rest = Condition.never();
      if (place <= own.axis().high()) {
        Map<String, Value> more = new HashMap<>(chosen);
        more.put(own.axis().name(), own.axis().at(place));
        rest = choices(test, wanted, open, more);
      }
      if (!rest.equals(run)) {
        options.add(
            Condition.all(List.of(new Condition.Within(own.variable(), from, place - 1), run)));
        run = rest;
        from = place;
      }
    }
    return Condition.either(options);
  }

  private Stream<Attribute> open(Subexpression node) {
    if (node instanceof Subexpression.Reference reference) {
      return Stream.of(reference.attribute()).filter(each -> general.get(each.name()).isRegion());
    } else if (node instanceof Subexpression.Call call) {
      return call.operands().stream().flatMap(this::open);
    }
    return node instanceof Subexpression.Folded folded
        ? open(folded.of())
        : node instanceof Subexpression.Contains test ? open(test.set()) : Stream.empty();
  }

  private Linear number(Subexpression node) {
    if (node instanceof Subexpression.Position position) {
      return position.of() instanceof Subexpression.Constant constant
          ? Linear.of(position.line().position(constant.value()))
          : number(position.of());
    } else if (node instanceof Subexpression.Constant constant) {
      return Linear.of(((Value.Real) constant.value()).value());
    } else if (node instanceof Subexpression.Reference reference) {
      return number(reference.attribute());
    }
    Subexpression.Call call = (Subexpression.Call) node;
    Linear first = number(call.operands().get(0));
    Linear second = call.operands().size() > 1 ? number(call.operands().get(1)) : first;
    return switch (call.operator()) {
      case PLUS -> first.plus(second, 1);
      case MINUS -> first.plus(second, -1);
      case NEGATE -> first.times(-1);
      case TIMES -> variables.product(first, second);
      case DIVIDE ->
          variables.product(first, variables.power(divisor(second, call), Linear.of(-1)));
      case POWER ->
          variables.power(
              second.isConstant() && second.constant() < 0 ? divisor(first, call) : first, second);
      case SQRT -> variables.power(first, Linear.of(0.5));
      case LOG -> variables.bend(new UnaryFunction.Logarithm(), first);
      case EXP -> variables.bend(new UnaryFunction.Exponential(), first);
      case ABS -> variables.bend(new UnaryFunction.Kink(-1), first);
      case MIN -> first.plus(variables.bend(new UnaryFunction.Kink(0), first.plus(second, -1)), -1);
      case MAX -> second.plus(variables.bend(new UnaryFunction.Kink(0), first.plus(second, -1)), 1);
      default -> throw new IllegalStateException(call.operator() + " gives no number.");
    };
  }

  private Linear number(Attribute attribute) {
    Value value = general.get(attribute.name());
    if (!attribute.isVirtual()) {
      return value.isRegion()
          ? Linear.variable(axis(attribute).variable())
          : Linear.of(((Type.Ordered) attribute.type()).position(value));
    }
    Linear form = computed.get(attribute.name());
    if (form == null) {
      form = within(attribute, this::number);
      computed.put(attribute.name(), form);
    }
    return form;
  }

  private Linear divisor(Linear form, Subexpression.Call call) {
    if (form.isConstant() && form.constant() == 0) {
      throw new InputException(at(call) + "this divides by zero.");
    } else if (!form.isConstant() && form.isFinite()) {
      int variable = variables.of(form);
      divisors.add(
          new Divisor(
              constraints.size(),
              Condition.all(List.of(variables.domain(variable), is(variable, 0))),
              at(call)
                  + "this may divide by zero. Keep the divisor from 0, with a narrower interval or"
                  + " another constraint."));
    }
    return form;
  }

  private Shape.Named axis(Attribute attribute) {
    Shape.Named known = named.get(attribute.name());
    if (known != null) {
      return known;
    }
    Axis axis = Axis.of(attribute, general.get(attribute.name()), vocabulary.inSolution(attribute));
    int variable = variables.add(axis);
    if (axis.isWhole()) {
      given.add(new Condition.Whole(variable));
    }
    if (axis.isOrdered() && !axis.choices().isEmpty()) {
      given.add(
          Condition.either(
              axis.choices().stream().map(each -> is(variable, axis.numberOf(each))).toList()));
    }
    Shape.Named made = new Shape.Named(variable, axis, Condition.always());
    named.put(attribute.name(), made);
    return made;
  }

  private <T> T within(Attribute virtual, Function<Subexpression, T> reader) {
    String outer = inside;
    inside = virtual.name();
    try {
      return reader.apply(((Expression) requireNonNull(virtual.formula())).root());
    } finally {
      inside = outer;
    }
  }

  private String at(Subexpression.Call call) {
    return "at position "
        + call.position()
        + (inside.isEmpty() ? "" : " of the formula of " + inside)
        + ": ";
  }

  private void count() {
    if (++steps > STEPS) {
      throw new InputException(
          "spelt out, the case's conditions have more than "
              + Spelling.count(STEPS, "comparison")
              + ".");
    }
  }

  private static Condition is(int variable, double value) {
    return new Condition.Within(variable, value, value);
  }
}
