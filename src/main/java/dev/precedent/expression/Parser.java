package dev.precedent.expression;

import dev.precedent.expression.Subexpression.Kind;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses a formula by precedence climbing, and checks its names and types. */
final class Parser {
  private static final Pattern MOMENT = Pattern.compile("\\d{4}-.*|\\d+:.*");

  private final Lexer tokens;
  private final Function<String, Attribute> attributes;
  private final Set<String> inputs = new TreeSet<>();

  Parser(String text, Function<String, Attribute> attributes) {
    this.tokens = new Lexer(text);
    this.attributes = attributes;
  }

  static Kind kindOf(Type type) {
    if (type instanceof Type.Numeric) {
      return Kind.NUMBER;
    }
    return type instanceof Type.Bool ? Kind.TRUTH : Kind.TEXT;
  }

  Subexpression parse() {
    Subexpression root = expression(0, 0);
    if (!tokens.peek().isEmpty()) {
      throw Lexer.fault(
          tokens.position(),
          "unexpected "
              + Spelling.quote(tokens.peek())
              + (tokens.peek().equals(",")
                  ? ". A number here has a decimal point, and no commas."
                  : "."));
    }
    return root;
  }

  Set<String> inputs() {
    return Collections.unmodifiableSet(inputs);
  }

  private Subexpression expression(int least, int depth) {
    if (depth > Limits.NESTING) {
      throw Lexer.fault(tokens.position(), "nested more than " + Limits.NESTING + " deep.");
    }
    Subexpression left = operand(depth + 1);
    Subexpression compared = null; // in a < b < c, the b
    while (true) {
      int position = tokens.position();
      if (least <= Operator.EQUAL.precedence && tokens.skip("in")) {
        left = membership(left, position, depth + 1);
        continue;
      }
      Optional<Operator> infix = find(tokens.peek(), o -> o.arity == 2 && !o.isFunction());
      if (infix.isEmpty() || infix.get().precedence < least) {
        return left;
      }
      tokens.take();
      Operator operator = infix.get();
      int next = operator == Operator.POWER ? operator.precedence : operator.precedence + 1;
      Subexpression first = operator.isOrder() && compared != null ? compared : left;
      Subexpression right =
          operator.isComparison() ? comparand(first, next, depth + 1) : expression(next, depth + 1);
      Subexpression made = call(operator, List.of(first, right), position);
      left =
          operator.isOrder() && compared != null
              ? call(Operator.AND, List.of(left, made), position)
              : made;
      compared = operator.isOrder() ? right : null;
    }
  }

  private Subexpression membership(Subexpression left, int position, int depth) {
    if (!tokens.skip("(")) {
      if (left instanceof Subexpression.Constant item
          && operand(depth) instanceof Subexpression.Reference set
          && set.attribute().type() instanceof Type.Tags tags) {
        return new Subexpression.Contains(
            set, at(position, () -> tags.item(item.value().toString())));
      }
      throw Lexer.fault(position, "write NAME in (a, b), or \"item\" in SET.");
    }
    List<Subexpression> tests = new ArrayList<>();
    do {
      tests.add(call(Operator.EQUAL, List.of(left, comparand(left, 0, depth)), position));
    } while (tokens.skip(","));
    tokens.expect(")");
    return tests.stream()
        .reduce((a, b) -> new Subexpression.Call(Operator.OR, List.of(a, b), position))
        .orElseThrow();
  }

  /**
   * What an attribute is compared with. One of its values needs no quotes if it is a single word.
   */
  private Subexpression comparand(Subexpression left, int least, int depth) {
    String word = tokens.peek();
    if (left instanceof Subexpression.Reference reference
        && !reference.attribute().isNumber()
        && word.matches("\\p{L}.*")
        && !isAttribute(word)) {
      return new Subexpression.Constant(new Value.Symbol(tokens.take()), Kind.TEXT);
    }
    return expression(least, depth);
  }

  private boolean isAttribute(String word) {
    try {
      return attributes.apply(word).name().equals(word);
    } catch (InputException none) {
      return false;
    }
  }

  private List<Subexpression> arguments(int depth) {
    List<Subexpression> arguments = new ArrayList<>();
    do {
      arguments.add(expression(0, depth));
    } while (tokens.skip(","));
    tokens.expect(")");
    return arguments;
  }

  private Subexpression operand(int depth) {
    int position = tokens.position();
    String token = tokens.take();
    Optional<Operator> prefix = find(token, o -> o.arity == 1 && !o.isFunction());
    if (prefix.isPresent()) {
      return call(prefix.get(), List.of(expression(prefix.get().precedence, depth)), position);
    } else if (token.equals("if")) {
      Subexpression premise = call(Operator.NOT, List.of(expression(0, depth)), position);
      tokens.expect("then");
      return call(Operator.OR, List.of(premise, expression(0, depth)), position);
    } else if (token.equals("(")) {
      Subexpression inner = expression(0, depth);
      tokens.expect(")");
      return inner;
    } else if (token.equals("true") || token.equals("false")) {
      return new Subexpression.Constant(new Value.Flag(token.equals("true")), Kind.TRUTH);
    } else if (token.length() > 1 && (token.startsWith("\"") || token.startsWith("'"))) {
      return new Subexpression.Constant(
          new Value.Symbol(token.substring(1, token.length() - 1)), Kind.TEXT);
    } else if (MOMENT.matcher(token).matches()) {
      return new Subexpression.Constant(new Value.Symbol(token), Kind.TEXT);
    } else if (token.length() > (token.startsWith(".") ? 1 : 0)
        && "0123456789.".indexOf(token.charAt(0)) >= 0
        && Double.isFinite(Double.parseDouble(token))) {
      return new Subexpression.Constant(new Value.Real(Double.parseDouble(token)), Kind.NUMBER);
    } else if (token.isEmpty() || !Character.isLetter(token.codePointAt(0))) {
      throw Lexer.fault(position, "expected a number, a name or a text in quotes.");
    }
    return tokens.skip("(") ? function(token, position, depth) : reference(token, position);
  }

  private Subexpression function(String name, int position, int depth) {
    List<String> known =
        Stream.of(Operator.values()).filter(Operator::isFunction).map(o -> o.symbol).toList();
    Operator function =
        find(name, Operator::isFunction)
            .orElseThrow(
                () ->
                    Lexer.fault(
                        position,
                        "no function "
                            + Spelling.quote(name)
                            + "."
                            + Spelling.suggest(name, known)));
    List<Subexpression> arguments = arguments(depth);
    if (arguments.size() != function.arity) {
      throw Lexer.fault(
          position, name + " takes " + Spelling.count(function.arity, "argument") + ".");
    }
    return call(function, arguments, position);
  }

  private Subexpression reference(String name, int position) {
    Attribute attribute = at(position, () -> attributes.apply(name));
    inputs.add(attribute.name());
    return new Subexpression.Reference(attribute, kindOf(attribute.type()));
  }

  private static Subexpression call(Operator operator, List<Subexpression> given, int position) {
    List<Subexpression> operands =
        operator.isComparison() || operator == Operator.MINUS ? positions(given, position) : given;
    if (operator == Operator.EQUAL || operator == Operator.UNEQUAL) {
      Subexpression left = spelt(operands.get(0), operands.get(1), position);
      Subexpression right = spelt(operands.get(1), operands.get(0), position);
      if (left.kind() != right.kind()) {
        throw Lexer.fault(position, "the two sides are not of one type.");
      }
      boolean free =
          Stream.of(left, right)
              .anyMatch(
                  side ->
                      side instanceof Subexpression.Reference named
                          && named.attribute().type().takesAnyText());
      return new Subexpression.Call(
          operator,
          free
              ? List.of(new Subexpression.Folded(left), new Subexpression.Folded(right))
              : List.of(left, right),
          position);
    }
    if (operands.stream().anyMatch(operand -> operand.kind() != operator.operand())) {
      String needed = operator.operand() == Kind.NUMBER ? "numbers" : "conditions";
      throw Lexer.fault(
          position,
          Spelling.quote(operator.symbol)
              + " needs "
              + needed
              + (operands.stream()
                      .anyMatch(
                          each ->
                              each instanceof Subexpression.Reference named
                                  && named.attribute().type() instanceof Type.Moment)
                  ? ". Write a date as 2024-01-31, and days between two as due - start."
                  : "."));
    }
    return new Subexpression.Call(operator, operands, position);
  }

  /** Two ordinals, dates or times are compared and subtracted by their positions. */
  private static List<Subexpression> positions(List<Subexpression> pair, int position) {
    for (int i = 0; i < 2; i++) {
      Subexpression other = pair.get(1 - i);
      if (pair.get(i) instanceof Subexpression.Reference one
          && !one.attribute().isNumber()
          && one.attribute().type() instanceof Type.Ordered line) {
        boolean alike =
            other instanceof Subexpression.Reference two
                && two.attribute().type().keyword().equals(line.keyword())
                && (line instanceof Type.Moment || two.attribute().type().equals(line));
        if (alike || other instanceof Subexpression.Constant) {
          return pair.stream()
              .<Subexpression>map(
                  each -> new Subexpression.Position(spelt(each, one, position), line))
              .toList();
        }
      }
    }
    return pair;
  }

  /** A constant that is compared with an attribute must be one of its values. */
  private static Subexpression spelt(Subexpression node, Subexpression other, int position) {
    if (node instanceof Subexpression.Constant constant
        && other instanceof Subexpression.Reference reference) {
      Type type = reference.attribute().type();
      return new Subexpression.Constant(
          at(position, () -> type.point(constant.value())), reference.kind());
    }
    return node;
  }

  private static <T> T at(int position, Supplier<T> step) {
    try {
      return step.get();
    } catch (InputException e) {
      throw Lexer.fault(position, String.valueOf(e.getMessage()));
    }
  }

  private static Optional<Operator> find(String symbol, Predicate<Operator> kind) {
    for (Operator operator : Operator.values()) {
      if (operator.symbol.equals(symbol) && kind.test(operator)) {
        return Optional.of(operator);
      }
    }
    return Optional.empty();
  }
}
