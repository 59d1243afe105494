package dev.precedent.rules.check;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.WhileStmt;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.rules.check.Scope.Operand;
import dev.precedent.rules.check.Scope.Sort;
import dev.precedent.rules.facts.ItemEdits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Warns of a value that may be unknown where a rule needs it known. It follows the code in order,
 * with the paths that the tests so far have shown to be known.
 */
public final class UnknownLint {
  private final Scope scope;
  private final LintSite site;
  private final FaultCollector mistakes;

  public UnknownLint(Scope scope, LintSite site, FaultCollector mistakes) {
    this.scope = scope;
    this.site = site;
    this.mistakes = mistakes;
  }

  /** Checks a test, and gives what is known once it has come out one way. */
  public Set<String> test(Expression wrapped, boolean outcome, Set<String> before) {
    Expression test = wrapped instanceof EnclosedExpr enclosed ? enclosed.getInner() : wrapped;
    if (test instanceof UnaryExpr not
        && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      return test(not.getExpression(), !outcome, before);
    } else if (test instanceof EnclosedExpr) {
      return test(test, outcome, before);
    } else if (test instanceof BinaryExpr joined
        && joined.getOperator().asString().matches("&&|\\|\\|")) {
      boolean and = joined.getOperator() == BinaryExpr.Operator.AND;
      Set<String> both = test(joined.getRight(), outcome, test(joined.getLeft(), and, before));
      return outcome == and ? both : common(both, test(joined.getLeft(), outcome, before));
    }
    Set<String> known = new HashSet<>(before);
    if (test instanceof AssignExpr || scope.sort(test) != Sort.TRUTH) {
      visit(test, known);
    } else {
      need(test, "tests", known);
    }
    shownBy(test, outcome)
        .forEach(shown -> scope.resolve(shown).ifPresent(operand -> known.add(operand.path())));
    return known;
  }

  /** Checks some code, and adds to what is known what must be so after it. */
  public void visit(Node node, Set<String> known) {
    if (node instanceof IfStmt choice) {
      List<Set<String>> ends = new ArrayList<>();
      for (boolean outcome : List.of(true, false)) {
        Optional<Statement> branch =
            outcome ? Optional.of(choice.getThenStmt()) : choice.getElseStmt();
        Set<String> inside = new HashSet<>(test(choice.getCondition(), outcome, known));
        branch.ifPresent(statement -> visit(statement, inside));
        if (branch.filter(UnknownLint::leaves).isEmpty()) {
          ends.add(inside);
        }
      }
      ends.stream().reduce(UnknownLint::common).ifPresent(known::addAll);
    } else if (node instanceof WhileStmt loop) {
      visit(loop.getBody(), new HashSet<>(test(loop.getCondition(), true, known)));
    } else if (node instanceof ConditionalExpr choice) {
      visit(choice.getThenExpr(), new HashSet<>(test(choice.getCondition(), true, known)));
      visit(choice.getElseExpr(), new HashSet<>(test(choice.getCondition(), false, known)));
    } else if (node instanceof BinaryExpr joined
        && joined.getOperator().asString().matches("&&|\\|\\|")) {
      test(joined, true, known);
    } else {
      node.getChildNodes().stream()
          .sorted(Node.NODE_BY_BEGIN_POSITION)
          .forEach(child -> visit(child, known));
      use(node, known);
    }
  }

  public static Set<String> common(Set<String> first, Set<String> second) {
    return first.stream().filter(second::contains).collect(Collectors.toSet());
  }

  private void use(Node node, Set<String> known) {
    if (node instanceof MethodCallExpr edit
        && edit.getScope().isEmpty()
        && ItemEdits.NAMES.contains(edit.getNameAsString())
        && edit.getArguments().isNonEmpty()) {
      need(edit.getArgument(0), "works on", known);
    }
    if (node instanceof BinaryExpr binary
        && (scope.computes(binary) || (site.isJava() && Scope.orders(binary)))) {
      need(binary.getLeft(), "computes with", known);
      need(binary.getRight(), "computes with", known);
    } else if (node instanceof UnaryExpr unary) {
      need(unary.getExpression(), "computes with", known);
    } else if (node instanceof AssignExpr update
        && update.getOperator() != AssignExpr.Operator.ASSIGN
        && scope.sort(update.getValue()) == Sort.NUMBER) {
      need(update.getValue(), "computes with", known);
    } else if (node instanceof VariableDeclarator local && local.getType().isPrimitiveType()) {
      local.getInitializer().ifPresent(value -> need(value, "computes with", known));
    } else if (node instanceof MethodCallExpr call) {
      if (call.getScope().filter(owner -> owner.toString().equals("Math")).isPresent()
          || call.getNameAsString().matches("percent|rounded")) {
        call.getArguments().forEach(argument -> need(argument, "computes with", known));
      } else if (site.isJava()) {
        call.getScope().ifPresent(owner -> need(owner, "calls " + call.getName() + " on", known));
      }
      scope
          .written(call)
          .ifPresent(
              set -> {
                if (call.getArgument(0).isNullLiteralExpr()
                    || isDoubtful(call.getArgument(0), known)) {
                  known.remove(set.path());
                } else {
                  known.add(set.path());
                }
              });
    }
  }

  /**
   * The operands that a comparison shows to be known. With null, {@code <} and {@code ==} are
   * false.
   */
  private List<Expression> shownBy(Expression test, boolean outcome) {
    if (test instanceof BinaryExpr binary) {
      List<Expression> sides = List.of(binary.getLeft(), binary.getRight());
      boolean equal = outcome == (binary.getOperator() == BinaryExpr.Operator.EQUALS);
      boolean shows =
          Scope.orders(binary)
              ? outcome
              : sides.stream().anyMatch(Expression::isNullLiteralExpr)
                  ? !equal
                  : equal
                      && sides.stream()
                          .anyMatch(side -> side.isLiteralExpr() || side.isUnaryExpr());
      return shows ? sides : List.of();
    }
    return test instanceof MethodCallExpr call
            && (call.getNameAsString().equals("isNull")
                ? !outcome
                : outcome
                    && call.getNameAsString()
                        .matches("equals|nonNull|\\$operator_(contains|matches|memberOf)"))
        ? call.getArguments()
        : List.of();
  }

  private boolean isDoubtful(Expression value, Set<String> known) {
    return scope
        .resolve(value)
        .filter(operand -> operand.field().nullable() && !known.contains(operand.path()))
        .isPresent();
  }

  /** Had it been unknown the rule would have failed here, so from here on it is known. */
  private void need(Expression value, String deed, Set<String> known) {
    if (isDoubtful(value, known)) {
      Operand operand = scope.resolve(value).orElseThrow();
      String field = operand.path().substring(operand.path().indexOf('.') + 1);
      String fact = operand.path().replaceFirst("[@.].*", "");
      Expression bare = Scope.bare(value);
      mistakes.warn(
          site.fault(
              value,
              bare instanceof NodeWithSimpleName<?> named ? named.getNameAsString() : "",
              "%s %s, which may be unknown: the decision would then fail. %s"
                  .formatted(
                      deed,
                      field,
                      fact.startsWith("new")
                          ? "Set it first."
                          : deed.equals("tests") && !site.isJava()
                              ? "Write " + field + " == true."
                              : "First test " + fact + "( " + field + " != null ).")));
      known.add(operand.path());
    }
  }

  private static boolean leaves(Statement statement) {
    return statement instanceof BlockStmt block
        ? block.getStatements().getLast().filter(UnknownLint::leaves).isPresent()
        : statement.isReturnStmt() || statement.isThrowStmt() || statement.isContinueStmt();
  }
}
