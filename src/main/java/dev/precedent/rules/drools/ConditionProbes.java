package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Fault;
import dev.precedent.model.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ConditionalBranchDescr;
import org.drools.drl.ast.descr.ExistsDescr;
import org.drools.drl.ast.descr.FromDescr;
import org.drools.drl.ast.descr.NamedConsequenceDescr;
import org.drools.drl.ast.descr.NotDescr;
import org.drools.drl.ast.descr.OrDescr;
import org.drools.drl.ast.descr.PatternDescr;

/**
 * Cuts a rule's conditions into steps, each a query that holds all conditions up to it. So Drools
 * itself tells which is the first to fail, and the answer cannot differ from the rule's own.
 */
final class ConditionProbes {
  /**
   * The variable that holds the fact of a step's own pattern, unless the rule binds that itself.
   */
  private static final String PROBED = "$probed";

  private static final String PREFIX = "why not ";
  private static final Pattern SINGLE = Pattern.compile("\\b(Problem|Solution)\\s*\\(");
  private static final Pattern ONLY_BINDS =
      Pattern.compile("\\$?[\\p{L}\\d_]+\\s*:\\s*[$\\p{L}\\d_.]+");

  final List<Step> steps = new ArrayList<>();

  private final RuleText rule;
  private final StringBuilder drl = new StringBuilder();
  private final int number;
  private int queries;
  private String before = "";

  /**
   * One condition.
   *
   * @param text as it is shown
   * @param code the part of it whose values are shown
   * @param place its file and line
   * @param query has a result if this condition and all earlier ones hold
   * @param witness gives the facts that the condition meets; empty if the fact itself is missing
   * @param fact the variable of the witness that holds the pattern's fact
   */
  record Step(String text, String code, Fault place, String query, String witness, String fact) {}

  /** The number tells its queries from those of other rules. */
  ConditionProbes(RuleText rule, List<RuleText> lineage, int number) {
    this.rule = rule;
    this.number = number;
    drl.append(rule.isJava() ? "\n" : "\ndialect \"mvel\"\n");
    for (RuleText part : lineage) {
      for (BaseDescr condition : part.descr().getLhs().getDescrs()) {
        if (!(condition instanceof NamedConsequenceDescr
            || condition instanceof ConditionalBranchDescr)) {
          add(part, condition);
        }
      }
    }
  }

  /** The base that holds a query of this name; empty if it is no probe. */
  static String baseOf(String query) {
    return query.startsWith(PREFIX) ? query.replaceFirst(" \\d+ \\d+$", "") : "";
  }

  static String baseFor(String group) {
    return PREFIX + group;
  }

  RuleFile file() {
    return RuleFile.of(rule.file().path(), drl.toString(), true);
  }

  private void add(RuleText part, BaseDescr condition) {
    String text = part.file().text(condition);
    Optional<PatternDescr> inner =
        Optional.of(condition)
            .map(
                outer ->
                    outer instanceof NotDescr not
                        ? not.getDescrs().get(0)
                        : outer instanceof ExistsDescr some ? some.getDescrs().get(0) : outer)
            .filter(PatternDescr.class::isInstance)
            .map(PatternDescr.class::cast)
            .filter(
                pattern -> !part.file().text(pattern).matches("(?s)(accumulate|acc|groupby)\\b.*"));
    if (inner.isPresent() && !(condition instanceof NotDescr)) {
      pattern(part, inner.get());
    } else if (condition instanceof PatternDescr gathered && !gathered.getDescrs().isEmpty()) {
      // An accumulate, whose results are shown as they are without the tests on them.
      int tests = gathered.getDescrs().get(0).getStartCharacter() - gathered.getStartCharacter();
      String witness = query(text.substring(0, text.lastIndexOf(';', tests)) + ")");
      steps.add(
          new Step(
              CodeOutline.oneLine(text),
              text.substring(tests),
              place(part, condition),
              query(text),
              witness,
              ""));
    } else {
      // Of a condition with several patterns, the values of the problem or the solution are shown.
      String single =
          SINGLE
              .matcher(CodeOutline.mask(text))
              .results()
              .map(found -> PROBED + " : " + found.group(1) + "()")
              .findFirst()
              .orElse("");
      String witness =
          query(inner.map(pattern -> named(pattern, part.file().text(pattern))).orElse(single));
      steps.add(
          new Step(
              CodeOutline.oneLine(text),
              text,
              place(part, condition),
              query("( " + text + " )"),
              witness,
              inner.map(ConditionProbes::variable).orElse(PROBED)));
    }
    before += (condition instanceof OrDescr ? "( " + text + " )" : text) + "\n";
  }

  private void pattern(RuleText part, PatternDescr pattern) {
    String whole = part.file().drl;
    List<? extends BaseDescr> constraints = pattern.getDescrs();
    int end = RuleFile.endOf(pattern);
    int first = constraints.isEmpty() ? end : constraints.get(0).getStartCharacter();
    String head = named(pattern, whole.substring(pattern.getStartCharacter(), first));
    String tail =
        constraints.isEmpty()
            ? ""
            : whole.substring(RuleFile.endOf(constraints.get(constraints.size() - 1)), end);
    String type = pattern.getObjectType();
    String last = query(head + tail);
    String from = pattern.getSource() instanceof FromDescr source ? source.getExpression() : "";
    steps.add(
        from.isEmpty()
            ? new Step(type + "()", "", place(part, pattern), last, "", "")
            : new Step(type + "() from " + from, from, place(part, pattern), last, query(""), ""));
    for (BaseDescr constraint : constraints) {
      String text = part.file().text(constraint);
      String query = query(head + whole.substring(first, RuleFile.endOf(constraint)) + tail);
      if (!ONLY_BINDS.matcher(text).matches()) {
        steps.add(
            new Step(
                type + "( " + CodeOutline.oneLine(text) + " )",
                text,
                place(part, constraint),
                query,
                last,
                variable(pattern)));
      }
      last = query;
    }
  }

  private static String variable(PatternDescr pattern) {
    return requireNonNullElse(pattern.getIdentifier(), PROBED);
  }

  private static String named(PatternDescr pattern, String text) {
    return pattern.getIdentifier() == null ? PROBED + " : " + text : text;
  }

  private static Fault place(RuleText part, BaseDescr condition) {
    return part.fault(condition.getStartCharacter(), "", "");
  }

  private String query(String last) {
    String name = baseFor(rule.group()) + " " + number + " " + queries++;
    drl.append("query ")
        .append(Json.write(name))
        .append('\n')
        .append(before)
        .append(last)
        .append("\nend\n");
    return name;
  }
}
