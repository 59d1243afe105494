package dev.precedent.rules.check;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.explanation.FactType.Field;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warns of a condition whose outcome is the same for every problem. */
public final class ConstantConditionLint {
  private static final Set<String> FRACTIONS =
      Set.of("similarity", "confidence", "support", "margin", "coverage", "novelty");

  private final Scope scope;
  private final FaultCollector mistakes;

  /** By path, the one value that the constraints so far demand. */
  private final Map<String, String> demanded = new HashMap<>();

  /** For the constraints of one pattern. */
  public ConstantConditionLint(Scope scope, FaultCollector mistakes) {
    this.scope = scope;
    this.mistakes = mistakes;
  }

  public void check(Expression constraint, LintSite site) {
    distinct(constraint, BinaryExpr.Operator.AND, BinaryExpr.Operator.EQUALS, demanded, site);
    for (BinaryExpr binary : constraint.findAll(BinaryExpr.class)) {
      if (binary.getOperator() == BinaryExpr.Operator.OR) {
        distinct(
            binary, BinaryExpr.Operator.OR, BinaryExpr.Operator.NOT_EQUALS, new HashMap<>(), site);
      }
      scope.resolve(binary.getLeft()).ifPresent(left -> comparison(binary, left.field(), site));
    }
  }

  private void comparison(BinaryExpr binary, Field left, LintSite site) {
    List<String> others =
        scope.resolve(binary.getRight()).map(right -> right.field().values()).orElse(List.of());
    String right = binary.getRight().toString();
    if (Scope.equates(binary)
        && !left.values().isEmpty()
        && !others.isEmpty()
        && Collections.disjoint(left.values(), others)) {
      mistakes.warn(
          site.fault(
              binary,
              left.name(),
              "compares %s with %s, which have no value in common.".formatted(left.name(), right)));
    } else if (Scope.orders(binary)
        && left.type().equals("double")
        && FRACTIONS.contains(left.name())
        && right.matches("\\d+(\\.\\d+)?")
        && Double.parseDouble(right) > 1) {
      mistakes.warn(
          site.fault(
              binary,
              right,
              "compares %s, which is from 0 to 1, with %s.".formatted(left.name(), right)));
    }
  }

  /** Looks, in a chain of one connective, for one field in two tests with different texts. */
  private void distinct(
      Expression part,
      BinaryExpr.Operator chain,
      BinaryExpr.Operator test,
      Map<String, String> seen,
      LintSite site) {
    if (Scope.bare(part) instanceof BinaryExpr binary) {
      if (binary.getOperator() == chain) {
        distinct(binary.getLeft(), chain, test, seen, site);
        distinct(binary.getRight(), chain, test, seen, site);
      } else if (binary.getOperator() == test
          && binary.getRight() instanceof StringLiteralExpr text) {
        scope
            .resolve(binary.getLeft())
            .filter(
                operand ->
                    !seen.computeIfAbsent(operand.path(), any -> text.asString())
                        .equals(text.asString()))
            .ifPresent(
                operand ->
                    mistakes.warn(
                        site.fault(
                            binary,
                            text.toString(),
                            (test == BinaryExpr.Operator.EQUALS
                                    ? "wants %s to have two values at once, which never holds."
                                        + " Write %1$s in ( ... )."
                                    : "wants %s to differ from one value or another, which always"
                                        + " holds. Write %1$s not in ( ... ).")
                                .formatted(operand.name()))));
      }
    }
  }
}
