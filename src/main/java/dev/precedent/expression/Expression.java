package dev.precedent.expression;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.words.Spelling;
import java.util.Set;
import java.util.function.Function;

/** A parsed formula, whose names and types have been checked. */
public final class Expression implements Formula {
  private final String text;
  private final Subexpression root;
  private final Set<String> inputs;

  private Expression(String text, Subexpression root, Set<String> inputs) {
    this.text = text;
    this.root = root;
    this.inputs = inputs;
  }

  /**
   * Parses a formula that must give a number or a boolean.
   *
   * @param text the formula
   * @param result the type that it must give
   * @param attributes finds an attribute by name, or throws {@link InputException}
   */
  public static Expression parse(String text, Type result, Function<String, Attribute> attributes) {
    if (text.length() > Limits.FORMULA_CHARS) {
      throw new InputException(
          "is longer than " + Spelling.count(Limits.FORMULA_CHARS, "character") + ".");
    }
    Subexpression.Kind kind = Parser.kindOf(result);
    if (kind == Subexpression.Kind.TEXT) {
      throw new InputException("can only compute a number or a boolean.");
    }
    Parser parser = new Parser(text, attributes);
    Subexpression root = parser.parse();
    if (root.kind() != kind) {
      throw new InputException("does not give a " + result.keyword() + ".");
    }
    return new Expression(text, root, parser.inputs());
  }

  public Subexpression root() {
    return root;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public Set<String> inputs() {
    return inputs;
  }

  @Override
  public Value evaluate(Function<String, Value> values) {
    return root.evaluate(values);
  }
}
