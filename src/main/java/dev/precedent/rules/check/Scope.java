package dev.precedent.rules.check;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;

/** What the names in one rule stand for. */
public final class Scope {
  private static final Pattern ACCESSOR = Pattern.compile("(?:get|set|is)(.+)");
  private static final Set<BinaryExpr.Operator> ARITHMETIC =
      Set.of(
          BinaryExpr.Operator.PLUS,
          BinaryExpr.Operator.MINUS,
          BinaryExpr.Operator.MULTIPLY,
          BinaryExpr.Operator.DIVIDE,
          BinaryExpr.Operator.REMAINDER);

  public final FactCatalog facts;
  private final Map<String, Optional<Operand>> variables = new HashMap<>();
  private Optional<Operand> self = Optional.empty();

  /**
   * A fact, or a field of one.
   *
   * @param path the same for every way of naming it; begins with "new" if the consequence made it
   */
  public record Operand(String path, Field field) {
    private static final String CONSTANT = "global ";

    /** A named constant, whose field lists the texts that it holds. */
    public static Operand constant(Field field) {
      return new Operand(CONSTANT + field.name(), field);
    }

    boolean isConstant() {
      return path.startsWith(CONSTANT);
    }

    public String name() {
      return field.name();
    }
  }

  /** The kinds of value that must not be mixed. */
  enum Sort {
    NUMBER("a number"),
    TEXT("a text"),
    TRUTH("true or false"),
    LIST("a list"),
    MOMENT("a date or a time"),
    OTHER("");

    final String words;

    Sort(String words) {
      this.words = words;
    }
  }

  public Scope(FactCatalog facts) {
    this.facts = facts;
  }

  /** Makes bare names those of a pattern's fact; with none, they are only variables. */
  public void enter(Optional<Operand> fact) {
    self = fact;
  }

  /** A name that is given two meanings, as in the branches of an "or", keeps neither. */
  public void bind(String name, Optional<Operand> operand) {
    variables.merge(
        name, operand, (first, second) -> first.equals(second) ? first : Optional.empty());
  }

  /** Binds the variables that some code declares, unless it also assigns to them later. */
  public void declare(Node code, boolean consequence) {
    for (AssignExpr assignment : code.findAll(AssignExpr.class)) {
      if (assignment.getTarget() instanceof NameExpr name && field(name).isEmpty()) {
        bind(
            name.getNameAsString(),
            consequence ? Optional.empty() : resolve(assignment.getValue()));
      }
    }
    for (VariableDeclarator local : code.findAll(VariableDeclarator.class)) {
      bind(
          local.getNameAsString(),
          local.getType().isPrimitiveType()
              ? Optional.empty()
              : local.getInitializer().flatMap(this::resolve));
    }
  }

  /** The objection to a field that its fact lacks, which MVEL would find only when it runs. */
  public Optional<String> misspelt(FieldAccessExpr access) {
    String name = access.getNameAsString();
    return resolve(access.getScope())
        .flatMap(owner -> facts.find(owner.field.type()))
        .filter(type -> type.field(name).isEmpty() && !name.equals("class"))
        .map(
            type ->
                "reads "
                    + Spelling.quote(name)
                    + ", which is no field of "
                    + type.name()
                    + "."
                    + Spelling.suggest(name, type.fields().stream().map(Field::name).toList()));
  }

  public Optional<Operand> resolve(Expression wrapped) {
    Expression expression = bare(wrapped);
    if (expression instanceof NameExpr name) {
      return Optional.ofNullable(variables.get(name.getNameAsString()))
          .orElseGet(() -> field(name));
    } else if (expression instanceof ThisExpr) {
      return self;
    } else if (expression instanceof FieldAccessExpr access) {
      return resolve(access.getScope()).flatMap(owner -> member(owner, access.getNameAsString()));
    } else if (expression instanceof MethodCallExpr call && call.getArguments().isEmpty()) {
      return accessed(call);
    } else if (expression instanceof ObjectCreationExpr made) {
      String type = made.getTypeAsString();
      return facts
          .find(type)
          .map(any -> new Operand("new " + made.getBegin(), new Field(type, type)));
    }
    return Optional.empty();
  }

  /** The field that a call sets, if it is a setter. */
  public Optional<Operand> written(MethodCallExpr call) {
    return call.getNameAsString().startsWith("set") && call.getArguments().size() == 1
        ? accessed(call)
        : Optional.empty();
  }

  Sort sort(Expression wrapped) {
    Expression expression = bare(wrapped);
    if (expression instanceof StringLiteralExpr) {
      return Sort.TEXT;
    } else if (expression instanceof BooleanLiteralExpr) {
      return Sort.TRUTH;
    } else if (expression.isIntegerLiteralExpr()
        || expression.isDoubleLiteralExpr()
        || expression.isLongLiteralExpr()) {
      return Sort.NUMBER;
    } else if (expression instanceof UnaryExpr unary) {
      return unary.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT
          ? Sort.TRUTH
          : Sort.NUMBER;
    } else if (expression instanceof BinaryExpr binary
        && ARITHMETIC.contains(binary.getOperator())) {
      if (binary.getOperator() != BinaryExpr.Operator.PLUS) {
        return Sort.NUMBER;
      }
      Sort left = sort(binary.getLeft());
      Sort right = sort(binary.getRight());
      return left == Sort.TEXT || right == Sort.TEXT
          ? Sort.TEXT
          : left == right ? left : Sort.OTHER;
    }
    return switch (resolve(expression).map(operand -> operand.field.type()).orElse("")) {
      case "Double", "double", "int", "long", "Integer", "Long" -> Sort.NUMBER;
      case "String" -> Sort.TEXT;
      case "Boolean", "boolean" -> Sort.TRUTH;
      case "List" -> Sort.LIST;
      case "LocalDate", "LocalTime", "LocalDateTime" -> Sort.MOMENT;
      default -> Sort.OTHER;
    };
  }

  /** Whether an operation computes, and does not join texts. */
  boolean computes(BinaryExpr binary) {
    return ARITHMETIC.contains(binary.getOperator()) && sort(binary) != Sort.TEXT;
  }

  /** An expression without the brackets, casts and bindings around it. */
  static Expression bare(Expression expression) {
    if (expression instanceof EnclosedExpr enclosed) {
      return bare(enclosed.getInner());
    } else if (expression instanceof AssignExpr binding) {
      return bare(binding.getValue());
    }
    return expression instanceof CastExpr cast ? bare(cast.getExpression()) : expression;
  }

  static boolean orders(BinaryExpr binary) {
    return binary.getOperator().asString().matches("[<>]=?");
  }

  static boolean equates(BinaryExpr binary) {
    return binary.getOperator().asString().matches("[=!]=");
  }

  private Optional<Operand> field(NameExpr name) {
    return self.flatMap(fact -> member(fact, name.getNameAsString()));
  }

  private Optional<Operand> accessed(MethodCallExpr call) {
    Optional<Operand> owner = call.getScope().map(this::resolve).orElse(self);
    if (call.getScope().isEmpty()
        && call.getParentNode().orElse(call) instanceof MethodCallExpr block
        && block.getNameAsString().equals("modify")
        && !block.getArgument(0).equals(call)) {
      owner = resolve(block.getArgument(0));
    }
    Matcher accessor = ACCESSOR.matcher(call.getNameAsString());
    String name = accessor.matches() ? accessor.group(1) : "";
    return owner.flatMap(
        fact ->
            member(fact, call.getNameAsString())
                .or(() -> member(fact, name))
                .or(() -> member(fact, WordUtils.uncapitalize(name))));
  }

  private Optional<Operand> member(Operand owner, String name) {
    return facts
        .find(owner.field.type())
        .flatMap(type -> type.field(name))
        .map(field -> new Operand(owner.path + "." + name, field));
  }
}
