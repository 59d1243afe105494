package dev.precedent.rules.drools;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
  private static final Pattern SINGLE_QUOTED =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'([^'\"\\\\]*)'");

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

  Optional<Expression> expression(String code) {
    String plain =
        SINGLE_QUOTED
            .matcher(code.replace("!.", "."))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1) == null ? found.group() : '"' + found.group(1) + '"'));
    return sound(java.<Expression>parseExpression(plain));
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
