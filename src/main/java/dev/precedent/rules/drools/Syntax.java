package dev.precedent.rules.drools;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.NodeList;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.BlockStmt;
import dev.precedent.model.words.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.BindingDescr;
import org.drools.drl.ast.descr.ConnectiveType;
import org.drools.drl.ast.descr.ConstraintConnectiveDescr;
import org.drools.drl.ast.descr.RelationalExprDescr;
import org.drools.drl.parser.DrlExprParser;
import org.drools.drl.parser.DrlExprParserFactory;
import org.drools.drl.parser.DrlParser;

/**
 * Gives conditions and consequences one kind of tree. What cannot be read so is not examined: it is
 * MVEL's own, or Drools' compiler refuses it.
 */
public final class Syntax {
  /** Stands before the name of an operator that only DRL has, which the tree holds as a call. */
  public static final String OPERATOR = "$operator_";

  private static final Pattern MODIFY = Pattern.compile("(?<![\\w.$])modify\\s*\\(");
  private static final Pattern DIALECT =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'([^'\"\\\\]*)'|(?<=\\s)(and|or)(?=\\s)");

  /** Where MVEL takes a statement to end though no semicolon says so. */
  private static final Pattern STATEMENT_END =
      Pattern.compile("(?<=[\\w$)\\]\"])(?=\\h*(?:}|\\n\\s*[\\w$}]))");

  private static final Pattern HEAD =
      Pattern.compile("(\\b(if|for|while)\\s*\\([^;{}]*\\)|\\belse)\\z");

  private final JavaParser java =
      new JavaParser(
          new ParserConfiguration()
              .setLanguageLevel(ParserConfiguration.LanguageLevel.RAW)
              .setAttributeComments(false)
              .setDetectOriginalLineSeparator(false));

  /**
   * A consequence, on its own lines. {@code modify( $s ) { a(), b() }} becomes {@code modify( $s,
   * a(), b() );}.
   */
  Optional<BlockStmt> block(String code) {
    String masked = CodeOutline.mask(code);
    StringBuilder text = new StringBuilder(code);
    List<MatchResult> blocks = new ArrayList<>(MODIFY.matcher(masked).results().toList());
    Collections.reverse(blocks);
    for (MatchResult modify : blocks) {
      int target = CodeOutline.closing(masked, modify.end() - 1);
      int open = CodeOutline.next(masked, target + 1);
      int close =
          target > 0 && masked.startsWith("{", open) ? CodeOutline.closing(masked, open) : -1;
      if (close > 0) {
        text.replace(close, close + 1, ");");
        text.setCharAt(open, masked.substring(open + 1, close).isBlank() ? ' ' : ',');
        text.setCharAt(target, ' ');
        for (int at = masked.indexOf(';', open);
            at > 0 && at < close;
            at = masked.indexOf(';', at + 1)) {
          text.setCharAt(at, CodeOutline.next(masked, at + 1) == close ? ' ' : masked.charAt(at));
        }
      }
    }
    return sound(java.parseBlock("{" + text + "\n}"));
  }

  /**
   * A consequence or a script in MVEL, as the Java that does the same: with semicolons, and a
   * setter for each assignment to a field.
   */
  Optional<BlockStmt> mvel(String code) {
    String plain =
        plain(CodeOutline.uncommented(code))
            .replaceAll("(?<![\\w$.])with(?=\\s*\\()", "modify")
            .replaceAll("(?<![\\w$.])foreach(\\s*\\(\\s*)(?=[\\w$]+\\s*:)", "for$1var ")
            .replace(".?", ".");
    String masked = CodeOutline.mask(plain);
    StringBuilder ended = new StringBuilder(plain + ";");
    List<MatchResult> ends = new ArrayList<>(STATEMENT_END.matcher(masked).results().toList());
    Collections.reverse(ends);
    for (MatchResult end : ends) {
      String head = masked.substring(0, end.start());
      if (StringUtils.countMatches(head, '(') == StringUtils.countMatches(head, ')')
          && !HEAD.matcher(head).find()) {
        ended.insert(end.start(), ';');
      }
    }
    Optional<BlockStmt> tree = block(ended.toString());
    tree.ifPresent(block -> block.findAll(AssignExpr.class).forEach(Syntax::asSetter));
    return tree;
  }

  private static void asSetter(AssignExpr assignment) {
    Expression target = assignment.getTarget();
    boolean inBlock =
        assignment
            .getParentNode()
            .filter(
                parent ->
                    parent instanceof MethodCallExpr call
                        && call.getNameAsString().equals("modify"))
            .isPresent();
    if (target instanceof NodeWithSimpleName<?> field && (inBlock || target.isFieldAccessExpr())) {
      Expression value =
          assignment
              .getOperator()
              .toBinaryOperator()
              .<Expression>map(
                  operator ->
                      new BinaryExpr(target.clone(), assignment.getValue().clone(), operator))
              .orElse(assignment.getValue().clone());
      MethodCallExpr setter =
          new MethodCallExpr(
              target instanceof FieldAccessExpr access ? access.getScope().clone() : null,
              "set" + Names.capitalized(field.getNameAsString()),
              new NodeList<>(value));
      assignment
          .getRange()
          .ifPresent(
              range ->
                  Stream.of(setter, setter.getName(), value).forEach(node -> node.setRange(range)));
      assignment.replace(setter);
    }
  }

  Optional<Expression> expression(String code) {
    return sound(java.<Expression>parseExpression(plain(code)));
  }

  /** With Java's quotes and operators in place of MVEL's own. */
  private static String plain(String code) {
    return DIALECT
        .matcher(code.replace("!.", "."))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) != null
                        ? '"' + found.group(1) + '"'
                        : found.group(2) != null
                            ? (found.group(2).equals("and") ? "&&" : "||")
                            : found.group()));
  }

  /** A pattern's constraint, as Drools' parser reads it. A binding becomes an assignment. */
  Optional<Expression> constraint(String code) {
    DrlExprParser parser = DrlExprParserFactory.getDrlExprParser(DrlParser.DEFAULT_LANGUAGE_LEVEL);
    ConstraintConnectiveDescr parsed = parser.parse(code);
    return parsed == null || parser.hasErrors() ? Optional.empty() : Optional.of(tree(parsed));
  }

  private Expression tree(BaseDescr part) {
    Expression tree;
    if (part instanceof ConstraintConnectiveDescr joined) {
      BinaryExpr.Operator operator =
          joined.getConnective() == ConnectiveType.AND
              ? BinaryExpr.Operator.AND
              : BinaryExpr.Operator.OR;
      tree = joined(joined.getDescrs().stream().map(this::tree).toList(), operator);
    } else if (part instanceof RelationalExprDescr relation) {
      Expression left = tree(relation.getLeft());
      Expression right = tree(relation.getRight());
      tree =
          Stream.of(BinaryExpr.Operator.values())
              .filter(operator -> operator.asString().equals(relation.getOperator()))
              .<Expression>map(operator -> new BinaryExpr(left, right, operator))
              .findAny()
              .orElseGet(() -> new MethodCallExpr(OPERATOR + relation.getOperator(), left, right));
    } else if (part instanceof BindingDescr binding) {
      tree =
          new AssignExpr(
              new NameExpr(binding.getVariable()),
              atom(binding.getExpression()),
              AssignExpr.Operator.ASSIGN);
    } else {
      tree = atom(part.toString());
    }
    return part.isNegated() ? new UnaryExpr(tree, UnaryExpr.Operator.LOGICAL_COMPLEMENT) : tree;
  }

  /** In halves, so that a long list of values makes no deep tree. */
  private static Expression joined(List<Expression> parts, BinaryExpr.Operator operator) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.stream().findFirst().orElseGet(BooleanLiteralExpr::new)
        : new BinaryExpr(
            joined(parts.subList(0, half), operator),
            joined(parts.subList(half, parts.size()), operator),
            operator);
  }

  private Expression atom(String code) {
    return expression(code).orElseGet(() -> new NameExpr("$unread"));
  }

  private static <T> Optional<T> sound(ParseResult<T> result) {
    return result.isSuccessful() ? result.getResult() : Optional.empty();
  }
}
