package dev.precedent.rules.drools;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.check.ConstantConditionLint;
import dev.precedent.rules.check.LintSite;
import dev.precedent.rules.check.Scope;
import dev.precedent.rules.check.Scope.Operand;
import dev.precedent.rules.check.UnknownLint;
import dev.precedent.rules.check.ValueLint;
import dev.precedent.support.Lazy;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.drools.drl.ast.descr.AccumulateDescr;
import org.drools.drl.ast.descr.AndDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ConditionalElementDescr;
import org.drools.drl.ast.descr.EvalDescr;
import org.drools.drl.ast.descr.ExistsDescr;
import org.drools.drl.ast.descr.NotDescr;
import org.drools.drl.ast.descr.OrDescr;
import org.drools.drl.ast.descr.PatternDescr;

/** Walks through one rule, for what Drools accepts in silence. */
final class RuleLint {
  private static final Set<String> SINGLE = Set.of("Problem", "Solution");

  private final RuleText rule;
  private final Syntax syntax;
  private final Scope scope;
  private final PlacementLint placement;
  private final FaultCollector mistakes;

  private RuleLint(
      RuleText rule, Syntax syntax, Scope scope, PlacementLint placement, FaultCollector mistakes) {
    this.rule = rule;
    this.syntax = syntax;
    this.scope = scope;
    this.placement = placement;
    this.mistakes = mistakes;
  }

  /** Checks the rules that authors wrote. */
  static void check(
      RuleSources sources,
      FactCatalog facts,
      Map<String, Object> constants,
      PlacementLint placement,
      FaultCollector mistakes) {
    Supplier<Syntax> syntax = new Lazy<>(Syntax::new);
    for (RuleText rule : sources.rules().values()) {
      if (!rule.file().ours()) {
        Scope scope = new Scope(facts);
        constants.forEach(
            (name, value) ->
                scope.bind(
                    name,
                    Optional.of(
                        Operand.constant(
                            new Field(
                                name,
                                Constants.typeOf(value).getSimpleName(),
                                "",
                                "",
                                (value instanceof Collection<?> all
                                        ? all.stream()
                                        : Stream.of(value))
                                    .filter(String.class::isInstance)
                                    .map(String::valueOf)
                                    .toList(),
                                false,
                                false)))));
        Set<String> known = Set.of();
        for (RuleText part : sources.lineage(rule)) {
          known =
              new RuleLint(part, syntax.get(), scope, placement, mistakes)
                  .condition(part.descr().getLhs(), known);
        }
        new RuleLint(rule, syntax.get(), scope, placement, mistakes).consequence(known);
      }
    }
  }

  /** Gives the paths that are known where the condition holds. */
  private Set<String> condition(BaseDescr part, Set<String> before) {
    if (part instanceof PatternDescr pattern) {
      return pattern(pattern, true, before);
    } else if (part instanceof EvalDescr eval) {
      scope.enter(Optional.empty());
      return test(
          syntax.expression(String.valueOf(eval.getContent())),
          new Span(rule, eval, rule.isJava()),
          true,
          before);
    } else if (part instanceof OrDescr or) {
      return or.getDescrs().stream().map(branch -> condition(branch, before)).toList().stream()
          .reduce(UnknownLint::common)
          .orElse(before);
    } else if (part instanceof NotDescr not
        && not.getDescrs().get(0) instanceof PatternDescr pattern) {
      Set<String> known = pattern(pattern, false, before);
      return pattern.getDescrs().size() == 1 ? known : before;
    }
    Set<String> known = before;
    if (part instanceof AccumulateDescr gathering) {
      Set<String> within = condition(gathering.getInput(), before);
      for (AccumulateDescr.AccumulateFunctionCallDescr function : gathering.getFunctions()) {
        if (function.getFunction().matches("sum|average|min|max|variance|standardDeviation")
            && function.getParams().length == 1) {
          scope.enter(Optional.empty());
          syntax
              .expression("-(" + function.getParams()[0] + ")")
              .ifPresent(
                  code ->
                      new UnknownLint(scope, new Span(rule, gathering.getInput(), true), mistakes)
                          .test(code, true, within));
        }
      }
    } else if (part instanceof ConditionalElementDescr group) {
      for (BaseDescr inner : group.getDescrs()) {
        known = condition(inner, known);
      }
    }
    return part instanceof AndDescr || part instanceof ExistsDescr ? known : before;
  }

  private Set<String> pattern(PatternDescr pattern, boolean holds, Set<String> before) {
    String type = pattern.getObjectType();
    boolean given = pattern.getSource() == null;
    if (given) {
      placement.matches(rule, pattern).ifPresent(mistakes::add);
    } else {
      condition(pattern.getSource(), before);
    }
    Optional<Operand> fact =
        Optional.of(
            new Operand(
                given && SINGLE.contains(type)
                    ? type
                    : type + "@" + rule.descr().getLine() + "@" + pattern.getStartCharacter(),
                new Field(type, type)));
    scope.enter(fact);
    if (pattern.getIdentifier() != null) {
      scope.bind(pattern.getIdentifier(), fact);
    }
    Set<String> known = before;
    ConstantConditionLint constant = new ConstantConditionLint(scope, mistakes);
    for (BaseDescr constraint : pattern.getDescrs()) {
      Optional<Expression> code = syntax.constraint(constraint.getText());
      LintSite site = new Span(rule, constraint, false);
      known = test(code, site, holds || pattern.getDescrs().size() > 1, known);
      code.ifPresent(parsed -> constant.check(parsed, site));
    }
    return known;
  }

  private Set<String> test(
      Optional<Expression> code, LintSite site, boolean outcome, Set<String> before) {
    if (code.isEmpty()) {
      return before;
    }
    scope.declare(code.get(), false);
    new ValueLint(scope, site, mistakes).check(code.get());
    return new UnknownLint(scope, site, mistakes).test(code.get(), outcome, before);
  }

  private void consequence(Set<String> known) {
    scope.enter(Optional.empty());
    LintSite site = new Consequence(rule);
    String code = String.valueOf(rule.descr().getConsequence());
    Optional<BlockStmt> tree = rule.isJava() ? syntax.block(code) : syntax.mvel(code);
    tree.ifPresent(
        block -> {
          scope.declare(block, true);
          new ValueLint(scope, site, mistakes).check(block);
          new UnknownLint(scope, site, mistakes).visit(block, new HashSet<>(known));
          block.walk(node -> deed(node, site));
        });
    if (tree.isEmpty() && !rule.isJava()) {
      mistakes.warn(
          rule.fault(
              rule.file().startOf(rule.consequenceLine()),
              "",
              "has a consequence in MVEL that is checked only when it runs. Write it in Java to"
                  + " have it checked."));
    }
  }

  private void deed(Node node, LintSite site) {
    if (node instanceof ObjectCreationExpr made) {
      String type = made.getTypeAsString();
      boolean lost =
          made.getParentNode()
              .filter(ExpressionStmt.class::isInstance)
              .filter(
                  statement ->
                      statement.getParentNode().filter(LambdaExpr.class::isInstance).isEmpty())
              .isPresent();
      (lost
              ? scope
                  .facts
                  .find(type)
                  .map(
                      any ->
                          "makes a "
                              + type
                              + " and drops it. Write insert( new "
                              + type
                              + "( ... ) ).")
              : placement.inserts(rule, type))
          .ifPresent(message -> mistakes.add(site.fault(made, type, message)));
    } else if (node instanceof MethodCallExpr call
        && call.getNameAsString().matches("delete|retract")
        && call.getArguments().size() == 1) {
      scope
          .resolve(call.getArgument(0))
          .flatMap(placement::deletes)
          .ifPresent(message -> mistakes.add(site.fault(call, call.getNameAsString(), message)));
    } else if (node instanceof FieldAccessExpr access) {
      scope
          .misspelt(access)
          .ifPresent(
              message ->
                  mistakes.add(site.fault(access.getName(), access.getNameAsString(), message)));
    } else if (node instanceof MethodCallExpr call) {
      scope
          .written(call)
          .flatMap(set -> placement.edits(rule, set))
          .ifPresent(
              message -> mistakes.add(site.fault(call.getName(), call.getNameAsString(), message)));
    }
  }

  private record Span(RuleText rule, BaseDescr part, @Override boolean isJava) implements LintSite {
    @Override
    public Fault fault(Node node, String culprit, String message) {
      return rule.file()
          .fault(
              part.getStartCharacter() < 0
                  ? rule.descr().getStartCharacter()
                  : part.getStartCharacter(),
              RuleFile.endOf(part),
              culprit,
              "rule \"" + rule.name() + '"',
              message);
    }
  }

  private record Consequence(RuleText rule) implements LintSite {
    @Override
    public boolean isJava() {
      return rule.isJava();
    }

    @Override
    public Fault fault(Node node, String culprit, String message) {
      int line = rule.consequenceLine() + node.getBegin().map(at -> at.line - 1).orElse(0);
      return rule.fault(rule.file().startOf(line), culprit, message);
    }
  }
}
