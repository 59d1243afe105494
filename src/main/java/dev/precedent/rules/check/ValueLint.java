package dev.precedent.rules.check;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.stmt.SwitchStmt;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.explanation.FactType;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.check.Scope.Operand;
import dev.precedent.rules.check.Scope.Sort;
import dev.precedent.rules.drools.Syntax;
import dev.precedent.rules.facts.ItemEdits;
import dev.precedent.rules.facts.ItemList;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the values and types that Drools accepts, but that could never be what was meant. */
public final class ValueLint {
  private static final Map<String, DateTimeFormatter> MOMENTS =
      Map.of(
          "LocalDate",
          DateTimeFormatter.ISO_LOCAL_DATE,
          "LocalTime",
          DateTimeFormatter.ISO_LOCAL_TIME,
          "LocalDateTime",
          DateTimeFormatter.ISO_LOCAL_DATE_TIME);

  private final Scope scope;
  private final LintSite site;
  private final FaultCollector mistakes;

  public ValueLint(Scope scope, LintSite site, FaultCollector mistakes) {
    this.scope = scope;
    this.site = site;
    this.mistakes = mistakes;
  }

  public void check(Node code) {
    code.walk(
        node -> {
          if (node instanceof BinaryExpr binary) {
            operation(binary);
          } else if (node instanceof MethodCallExpr call) {
            call(call);
          } else if (node instanceof ObjectCreationExpr made) {
            scope.facts.find(made.getTypeAsString()).ifPresent(type -> creation(type, made));
          } else if (node instanceof AssignExpr assignment
              && assignment.getTarget().isFieldAccessExpr()) {
            scope
                .resolve(assignment.getTarget())
                .ifPresent(set -> listed("sets %s to %s", set.field(), assignment.getValue()));
          } else if (node instanceof IntegerLiteralExpr whole
              && whole.getValue().matches("0\\d+")) {
            refuse(
                node,
                whole.getValue(),
                "has " + whole + ", which Java reads as octal. Take off the leading zero.");
          } else if (node instanceof SwitchStmt choice) {
            choice
                .getEntries()
                .forEach(
                    entry ->
                        entry.getLabels().forEach(label -> compared(choice.getSelector(), label)));
          }
        });
  }

  private void operation(BinaryExpr binary) {
    List<Expression> sides = List.of(binary.getLeft(), binary.getRight());
    for (int side = 0; side < 2; side++) {
      Expression own = sides.get(side);
      Expression other = sides.get(1 - side);
      Optional<Operand> operand = scope.resolve(own);
      if (Scope.orders(binary) || Scope.equates(binary)) {
        // Of two fields, the first speaks for both.
        if (operand.isPresent() && (side == 0 || scope.resolve(other).isEmpty())) {
          comparison(binary, operand.get(), own, other);
        }
      } else if (scope.computes(binary)
          && operand.isPresent()
          && !Set.of(Sort.NUMBER, Sort.OTHER).contains(scope.sort(own))) {
        refuse(
            own,
            operand.get().name(),
            "computes with %s, which is %s and no number."
                .formatted(operand.get().name(), scope.sort(own).words));
      }
    }
  }

  private void comparison(BinaryExpr binary, Operand operand, Expression own, Expression other) {
    Field field = operand.field();
    Sort sort = scope.sort(own);
    Sort against = scope.sort(other);
    Optional<String> literal = literal(other);
    String shown = scope.resolve(other).map(Operand::name).orElse(Scope.bare(other).toString());
    if (against == Sort.OTHER && !Scope.orders(binary)) {
      return;
    } else if (Scope.orders(binary)
        && (sort == Sort.TRUTH || (sort == Sort.TEXT && !field.values().isEmpty()))) {
      unordered(binary, field, own, literal);
    } else if (sort != against
        && sort != Sort.OTHER
        && against != Sort.OTHER
        && !converts(field, sort, binary, literal)) {
      refuse(
          other,
          shown,
          "compares %s, which is %s, with %s.%s"
              .formatted(field.name(), sort.words, shown, advice(field, sort, shown)));
    } else if (site.isJava()
        && Scope.equates(binary)
        && (sort == Sort.TEXT || (isBoxed(own) && isBoxed(other)))) {
      refuse(
          binary,
          binary.getOperator().asString(),
          "uses %s on %s, which in Java asks for the same object and not the same value. Write %s%s.equals( %s )."
              .formatted(
                  binary.getOperator().asString(),
                  field.name(),
                  binary.getOperator() == BinaryExpr.Operator.EQUALS ? "" : "!",
                  other,
                  own));
    } else {
      compared(own, other);
      if (scope.resolve(other).isPresent() && operand.field().unit().isEmpty()) {
        compared(other, own);
      }
    }
  }

  /** Drools converts a constant to the type of the field, and a decision table quotes them all. */
  private boolean converts(Field field, Sort sort, BinaryExpr binary, Optional<String> literal) {
    return !site.isJava()
        && literal
            .filter(
                text ->
                    switch (sort) {
                      case NUMBER -> text.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
                      case TRUTH -> text.matches("(?i)true|false");
                      case TEXT ->
                          Scope.equates(binary)
                              && (field.values().isEmpty() || field.values().contains(text));
                      default -> false;
                    })
            .isPresent();
  }

  private static String advice(Field field, Sort sort, String other) {
    return switch (sort) {
      case LIST -> " Write " + field.name() + " contains " + other + ".";
      case MOMENT -> " Write " + field.type() + ".parse( ... ) with the value in ISO 8601.";
      case TRUTH -> " Write true or false, without quotes.";
      case NUMBER -> " Write a number, with a decimal point and without quotes.";
      default -> field.values().isEmpty() ? "" : " Write one of " + quoted(field.values()) + ".";
    };
  }

  private void unordered(BinaryExpr binary, Field field, Expression own, Optional<String> literal) {
    String operator = binary.getOperator().asString();
    int at = literal.map(field.values()::indexOf).orElse(-1);
    boolean above = operator.startsWith(">") == binary.getLeft().equals(own);
    int cut = at + (above == operator.endsWith("=") ? 0 : 1);
    List<String> meant =
        !field.ordered() || at < 0
            ? List.of()
            : above
                ? field.values().subList(cut, field.values().size())
                : field.values().subList(0, cut);
    refuse(
        binary,
        field.name(),
        "compares %s with %s, which goes by the alphabet%s. Write %1$s in ( %s )."
            .formatted(
                field.name(),
                operator,
                field.ordered() ? " and not by its order" : "",
                meant.isEmpty() ? "..." : quoted(meant)));
  }

  private void call(MethodCallExpr call) {
    scope.written(call).ifPresent(set -> listed("sets %s to %s", set.field(), call.getArgument(0)));
    String name = call.getNameAsString().replace(Syntax.OPERATOR, "");
    List<Expression> parts =
        Stream.concat(call.getScope().stream(), call.getArguments().stream()).toList();
    if (parts.size() < 2) {
      return;
    }
    if (ItemEdits.NAMES.contains(name) && call.getScope().isEmpty()) {
      edit(name, call);
    }
    Expression first = parts.get(parts.size() - 2);
    Expression second = parts.get(parts.size() - 1);
    Optional<Field> field = scope.resolve(first).map(Operand::field);
    if (name.equals("equals")
        || name.equals("memberOf")
        || (name.matches("contains|excludes|remove") && scope.sort(first) != Sort.TEXT)) {
      compared(first, second);
      compared(second, first);
      if (site.isJava()
          && name.matches("equals|contains")
          && ((isDouble(first) && isWhole(second)) || (isDouble(second) && isWhole(first)))) {
        refuse(
            call,
            name,
            "compares a Double with a whole number, which Java never finds equal. Write the number"
                + " with a point, as in 4.0.");
      }
    } else if (name.equals("parse") && MOMENTS.containsKey(first.toString())) {
      literal(second).ifPresent(text -> moment(first.toString(), second, text));
    } else if (name.matches("add|addAll") && field.isPresent()) {
      listed("adds to %s the item %s", field.get(), second);
    } else if (name.equals("matches") && field.isPresent() && literal(second).isPresent()) {
      matched(field.get(), second, literal(second).orElseThrow());
    }
  }

  private boolean isDouble(Expression expression) {
    return scope
        .resolve(expression)
        .filter(each -> each.field().type().equals("Double"))
        .isPresent();
  }

  private static boolean isWhole(Expression expression) {
    return expression.isIntegerLiteralExpr()
        || (expression instanceof MethodCallExpr call
            && call.getNameAsString().matches("of|asList")
            && call.getArguments().stream().anyMatch(Expression::isIntegerLiteralExpr));
  }

  /** The first argument is the set or the list, and its items follow. */
  private void edit(String name, MethodCallExpr call) {
    int items = name.equals("sumOf") ? 0 : name.contains("ield") ? 1 : 2;
    scope
        .resolve(call.getArgument(0))
        .ifPresent(
            list ->
                call.getArguments().stream()
                    .skip(1)
                    .limit(items)
                    .forEach(item -> listed("gives %s the item %s", list.field(), item)));
  }

  /** Where every set and list of the solution is closed, an item must be in one of them. */
  private void item(Expression node, String text) {
    Vocabulary vocabulary = scope.facts.vocabulary();
    List<Attribute> lists =
        vocabulary.composites().stream().filter(each -> each.type() instanceof Type.Tags).toList();
    if (lists.stream().noneMatch(each -> ((Type.Tags) each.type()).member().open())) {
      List<String> all =
          lists.stream().flatMap(each -> vocabulary.listed(each.name()).stream()).toList();
      if (!new ItemList(all, true).contains(text)) {
        unlisted("gives %s the item %s", "the solution", all, node, text);
      }
    }
  }

  private void moment(String type, Expression node, String text) {
    DateTimeFormatter iso = requireNonNull(MOMENTS.get(type));
    try {
      var unused = iso.parse(text);
    } catch (DateTimeParseException e) {
      refuse(
          node,
          node.toString(),
          "parses %s, which is no %s in ISO 8601, such as %s."
              .formatted(node, type, iso.format(LocalDateTime.of(2020, 1, 31, 14, 30))));
    }
  }

  private void matched(Field field, Expression node, String regex) {
    try {
      if (!field.values().isEmpty()
          && field.values().stream().noneMatch(Pattern.compile(regex).asMatchPredicate())) {
        refuse(
            node,
            node.toString(),
            "matches %s with %s, which fits none of %s."
                .formatted(field.name(), node, quoted(field.values())));
      }
    } catch (PatternSyntaxException e) {
      refuse(node, node.toString(), "has a faulty regular expression: " + e.getDescription() + ".");
    }
  }

  private void creation(FactType type, ObjectCreationExpr made) {
    List<Expression> given = made.getArguments();
    if (type.inserts().isEmpty() && given.size() == type.fields().size()) {
      IntStream.range(0, given.size())
          .forEach(i -> listed("sets %s to %s", type.fields().get(i), given.get(i)));
    }
    Vocabulary vocabulary = scope.facts.vocabulary();
    List<String> names =
        type.name().equals("Ask")
            ? vocabulary.problem().stream().map(Attribute::name).toList()
            : List.copyOf(vocabulary.names());
    for (String insert : type.inserts()) {
      List<String> parameters = List.of(insert.replaceAll(".*\\( ?| ?\\)", "").split(", ", -1));
      Optional<Attribute> named = Optional.empty();
      for (int i = 0; i < given.size() && parameters.size() == given.size(); i++) {
        Optional<String> text = literal(given.get(i));
        if (parameters.get(i).equals("attribute")) {
          named = text.flatMap(vocabulary::find).filter(found -> names.contains(found.name()));
          if (text.isPresent() && named.isEmpty()) {
            refuse(
                given.get(i),
                given.get(i).toString(),
                "gives %s no attribute %s.%s"
                    .formatted(
                        type.name(),
                        Spelling.quote(text.get()),
                        Spelling.suggest(text.get(), names)));
          }
        } else if (parameters.get(i).equals("item") && text.isPresent()) {
          item(given.get(i), text.get());
        } else if (parameters.get(i).equals("value") && named.isPresent() && text.isPresent()) {
          value(named.get(), given.get(i), text.get());
        }
      }
    }
  }

  /** A change takes a value as a problem spells it, so a region is left to the run. */
  private void value(Attribute attribute, Expression node, String text) {
    if (attribute.type() instanceof Type.Tags || text.matches("(?s).*([|*?]|\\.\\.).*|any|")) {
      return;
    }
    attribute
        .type()
        .listed()
        .filter(symbols -> !attribute.type().takesAnyText() && symbols.find(text).isEmpty())
        .ifPresent(
            symbols -> unlisted("sets %s to %s", attribute.name(), symbols.names(), node, text));
  }

  private void compared(Expression own, Expression other) {
    Operand operand = scope.resolve(own).orElse(null);
    if (operand == null) {
      return;
    }
    Optional<Operand> partner = scope.resolve(other);
    boolean constant = operand.isConstant();
    if (!constant) {
      listed("compares %s with %s", operand.field(), other);
    }
    List<String> values =
        constant
            ? List.of()
            : operand.field().values().isEmpty() ? textsOf(operand) : operand.field().values();
    boolean certain =
        !operand.field().values().isEmpty() && partner.filter(Operand::isConstant).isPresent();
    Set<String> folded = values.stream().map(Spelling::fold).collect(Collectors.toSet());
    Set<String> exact = Set.copyOf(values);
    List<String> texts =
        partner
            .map(this::textsOf)
            .orElse(
                operand.field().values().isEmpty() ? literal(other).stream().toList() : List.of());
    texts.stream()
        .filter(
            text ->
                !values.isEmpty()
                    && !exact.contains(text)
                    && (certain || folded.contains(Spelling.fold(text))))
        .limit(1)
        .forEach(
            text ->
                unlisted(
                    "compares %s with %s" + partner.map(each -> " in " + each.name()).orElse(""),
                    operand.name(),
                    values,
                    other,
                    text));
    String unit = operand.field().unit();
    partner
        .filter(
            each ->
                !unit.isEmpty()
                    && Units.conversion(each.field().unit(), unit).isPresent()
                    && !Units.areSame(each.field().unit(), unit))
        .ifPresent(
            each ->
                refuse(
                    other,
                    each.name(),
                    "compares %s in %s with %s in %s. Convert one of them."
                        .formatted(operand.name(), unit, each.name(), each.field().unit())));
  }

  /** Those of a constant, or of a table's column. */
  private List<String> textsOf(Operand operand) {
    return operand.isConstant()
        ? operand.field().values()
        : scope.facts.cellsOf(operand.path().replaceFirst("[@.].*", ""), operand.name());
  }

  /** Checks each constant that an expression may give or list. */
  private void listed(String deed, Field field, Expression wrapped) {
    Expression value = Scope.bare(wrapped);
    if (value instanceof ConditionalExpr choice) {
      listed(deed, field, choice.getThenExpr());
      listed(deed, field, choice.getElseExpr());
    } else if (value instanceof MethodCallExpr call
        && call.getNameAsString().matches("of|asList")) {
      call.getArguments().forEach(item -> listed(deed, field, item));
    } else if (value instanceof StringLiteralExpr text
        && !field.values().isEmpty()
        && !field.values().contains(text.asString())
        && !(field.type().equals("List") && isItemOf(field, text.asString()))) {
      unlisted(deed, field.name(), field.values(), value, text.asString());
    }
  }

  private boolean isItemOf(Field field, String text) {
    return scope.facts.vocabulary().composites().stream()
            .anyMatch(each -> each.name().equals(field.name()))
        && new ItemList(field.values(), true).contains(text);
  }

  private void unlisted(
      String deed, String name, List<String> values, Expression node, String text) {
    refuse(
        node,
        node.toString(),
        deed.formatted(name, Spelling.quote(text))
            + ", which is not one of its values."
            + Spelling.suggest(text, values));
  }

  private boolean isBoxed(Expression expression) {
    return scope
            .resolve(expression)
            .filter(operand -> operand.field().type().matches("Double|Local.*"))
            .isPresent()
        && expression.findFirst(CastExpr.class).isEmpty();
  }

  private static Optional<String> literal(Expression wrapped) {
    Expression value = Scope.bare(wrapped);
    return value instanceof StringLiteralExpr text
        ? Optional.of(text.asString())
        : Optional.of(value.toString()).filter(text -> text.matches("true|false|-?[\\d.]+"));
  }

  private static String quoted(List<String> values) {
    return Spelling.list(values.stream().map(Spelling::quote).toList());
  }

  private void refuse(Node node, String culprit, String message) {
    mistakes.add(site.fault(node, culprit, message));
  }
}
