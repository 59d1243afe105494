package dev.precedent.rules;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Attribute;
import dev.precedent.model.Spelling;
import dev.precedent.model.Type;
import java.util.List;
import java.util.regex.Pattern;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.base.rule.RuleConditionElement;
import org.drools.mvel.MVELConstraint;
import org.jspecify.annotations.Nullable;
import org.kie.api.definition.rule.Rule;

/** Refuses conditions that Drools accepts, but that could never mean what their author meant. */
final class Conditions {
  private static final Pattern COMPARISON =
      Pattern.compile(
          "\"(?:\\\\.|[^\"\\\\])*\"|(?<![$\\p{L}\\d_.])(?:(?:this|problem|solution)\\.)*([\\p{L}\\d_]+)\\s*(==|!=|<=|>=|<|>)\\s*(?:\"([^\"\\\\]*)\")?");

  private final RuleBase rules;

  Conditions(RuleBase rules) {
    this.rules = rules;
  }

  void check(Rule rule) {
    check(rule, ((RuleImpl) rule).getLhs());
  }

  private void check(Rule rule, RuleConditionElement element) {
    if (element instanceof org.drools.base.rule.Pattern pattern) {
      String type = pattern.getObjectType().getClassName().replace(FactModel.PACKAGE + ".", "");
      for (var constraint : pattern.getConstraints()) {
        if (constraint instanceof MVELConstraint written
            && List.of("Problem", "Solution", "Precedent", "StoredCase").contains(type)) {
          COMPARISON
              .matcher(written.getExpression())
              .results()
              // A precedent's own fields, such as its id, may be named like an attribute.
              .filter(
                  found ->
                      found.group(1) != null
                          && (found.start(1) > found.start()
                              || type.equals("Problem")
                              || type.equals("Solution")))
              .forEach(found -> check(rule, found.group(1), found.group(2), found.group(3)));
        }
      }
    }
    element.getNestedElements().forEach(nested -> check(rule, nested));
  }

  private void check(Rule rule, String name, String operator, @Nullable String literal) {
    Type type = rules.vocabulary.find(name).map(Attribute::type).orElse(null);
    List<String> listed =
        type instanceof Type.Ordinal ordinal
            ? ordinal.symbols().names()
            : type instanceof Type.Category category && !category.open()
                ? category.symbols().names()
                : List.of();
    if (literal != null && !listed.isEmpty() && !listed.contains(literal)) {
      throw rules.faults.in(
          rule,
          '"' + literal + '"',
          "compares "
              + name
              + " with "
              + Spelling.quote(literal)
              + ", which is not one of its values."
              + Spelling.suggest(literal, listed));
    } else if (type instanceof Type.Ordinal
        && (operator.startsWith("<") || operator.startsWith(">"))) {
      int at =
          literal == null
              ? 0
              : listed.indexOf(literal) + (operator.equals(">") || operator.equals("<=") ? 1 : 0);
      List<String> meant =
          operator.startsWith(">") ? listed.subList(at, listed.size()) : listed.subList(0, at);
      throw rules.faults.in(
          rule,
          name,
          "compares %s with %s, which goes by the alphabet and not by its order. Write %1$s in ( %s )."
              .formatted(
                  name,
                  operator,
                  meant.isEmpty()
                      ? "..."
                      : meant.stream().map(Spelling::quote).collect(joining(", "))));
    }
  }
}
