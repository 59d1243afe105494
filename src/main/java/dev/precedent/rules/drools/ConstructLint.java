package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.EntryPointDescr;
import org.drools.drl.ast.descr.FunctionDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.TypeDeclarationDescr;
import org.drools.drl.ast.descr.WindowReferenceDescr;

/**
 * Holds rule files to the constructs of DRL that take effect in a decision. Drools knows more, for
 * sessions that live long, and would accept them in silence.
 */
final class ConstructLint {
  private static final Set<String> ATTRIBUTES =
      Set.of(
          "ruleflow-group",
          "agenda-group",
          "activation-group",
          "salience",
          "enabled",
          "no-loop",
          "lock-on-active",
          "dialect",
          "date-effective",
          "date-expires");
  private static final Set<String> TYPE_ANNOTATIONS =
      Set.of(
          "role",
          "timestamp",
          "duration",
          "expires",
          "traitable",
          "trait",
          "kind",
          "format",
          "template",
          "class");
  private static final Set<String> RULE_ANNOTATIONS =
      Set.of(
          "propagation",
          "activationlistener",
          "direct",
          "eager",
          "unit",
          "defeasible",
          "defeats",
          "defeater");
  private static final Set<String> HELPERS =
      Set.of("insert", "insertLogical", "update", "delete", "retract", "getRule", "getMatch");
  private static final Pattern HELPER =
      Pattern.compile("(?<![\\w$.])(?:drools|kcontext)\\b(?:\\s*\\.\\s*(\\w+))?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "\\.\\s*now\\s*\\(|\\bnew\\s+(java\\.util\\.)?Date\\s*\\(\\s*\\)|\\bcurrentTimeMillis\\b|\\bMath\\s*\\.\\s*random\\b");
  private static final Pattern TEMPORAL =
      Pattern.compile(
          "\\bthis\\s+(?:not\\s+)?(after|before|coincides|during|finishes|finishedby|includes|meets|metby|overlaps|overlappedby|starts|startedby)\\b");
  private static final String NO_STREAM =
      "a decision has no stream of events. Compare dates, or match EarlierCase.";

  private final RuleSources sources;
  private final FactCatalog facts;
  private final FaultCollector mistakes;

  ConstructLint(RuleSources sources, FactCatalog facts, FaultCollector mistakes) {
    this.sources = sources;
    this.facts = facts;
    this.mistakes = mistakes;
  }

  void check() {
    for (RuleSources.Parsed each : sources.files()) {
      if (!each.file().ours()) {
        declarations(each.file(), each.descr());
        each.descr().getRules().forEach(rule -> rule(new RuleText(each.file(), rule)));
        CLOCK
            .matcher(CodeOutline.mask(each.file().drl))
            .results()
            .forEach(
                found ->
                    mistakes.warn(
                        each.file()
                            .fault(
                                each.file().lineAt(found.start()),
                                "this gives another value at each run, so a replay may differ. For"
                                    + " the day, match DecisionDate( $day : date ).")));
      }
    }
  }

  private void declarations(RuleFile file, PackageDescr all) {
    BiConsumer<BaseDescr, String> refuse =
        (part, why) -> mistakes.add(file.fault(part.getLine(), why));
    if (all.getUnit() != null) {
      refuse.accept(
          all.getUnit(),
          "a rule unit is not run. Take this line off, and give each rule a ruleflow-group.");
    }
    all.getEntryPointDeclarations()
        .forEach(
            each ->
                refuse.accept(each, "nothing feeds an entry point. Take this declaration off."));
    all.getWindowDeclarations()
        .forEach(each -> refuse.accept(each, "a window stays empty: " + NO_STREAM));
    for (TypeDeclarationDescr type : List.copyOf(all.getTypeDeclarations())) {
      String name = type.getTypeName();
      if (facts.find(name).isPresent()
          || facts.find(String.valueOf(type.getSuperTypeName())).isPresent()) {
        refuse.accept(
            type,
            facts.isRow(name)
                ? name + " is made from its reference table. Take this declaration off."
                : (facts.find(name).isPresent() ? name : type.getSuperTypeName())
                    + " is one of Precedent's own facts, and cannot be declared or extended. Add an"
                    + " attribute in domain.yaml, or declare a fact of another name.");
        all.getTypeDeclarations().remove(type);
      } else if (type.isTrait()) {
        refuse.accept(type, "a trait is not applied. Declare a plain fact.");
      }
      type.getAnnotationNames().stream()
          .filter(each -> TYPE_ANNOTATIONS.contains(Spelling.fold(each)))
          .filter(
              each ->
                  !"fact".equals(String.valueOf(type.getAnnotation(each).getSingleValue()).strip()))
          .forEach(
              each ->
                  refuse.accept(
                      type.getAnnotation(each), "@" + each + " has no effect: " + NO_STREAM));
    }
    for (FunctionDescr function : all.getFunctions()) {
      // Drools would take the field's name for the function's in every condition.
      facts.all().stream()
          .filter(fact -> fact.field(function.getName()).isPresent())
          .limit(1)
          .forEach(
              fact ->
                  refuse.accept(
                      function,
                      "function %s has the name of a field of %s. Give it another name."
                          .formatted(function.getName(), fact.name())));
    }
  }

  private void rule(RuleText rule) {
    int start = rule.descr().getStartCharacter();
    for (String name : rule.descr().getAttributes().keySet()) {
      if (!ATTRIBUTES.contains(name)) {
        mistakes.add(
            rule.fault(
                start,
                name,
                "has "
                    + name
                    + (name.equals("auto-focus")
                        ? ", but the process gives each group its turn. Take it off."
                        : ", but a decision waits for no rule. Take it off.")));
      }
    }
    if (rule.attribute("agenda-group").filter(group -> !group.equals(rule.group())).isPresent()) {
      mistakes.add(
          rule.fault(
              start,
              "agenda-group",
              "has both an agenda-group and a ruleflow-group. Keep the ruleflow-group."));
    }
    rule.descr().getAnnotationNames().stream()
        .filter(name -> RULE_ANNOTATIONS.contains(Spelling.fold(name)))
        .forEach(
            name ->
                mistakes.add(
                    rule.fault(
                        start,
                        "@" + name,
                        "has @" + name + ", which a decision does not heed. Take it off.")));
    RuleText.patternsOf(rule.descr().getLhs()).forEach(pattern -> pattern(rule, pattern));
    HELPER
        .matcher(rule.deeds())
        .results()
        .filter(use -> use.group(1) == null || !HELPERS.contains(use.group(1)))
        .forEach(
            use ->
                mistakes.add(
                    rule.fault(
                        rule.file().startOf(rule.consequenceLine()),
                        requireNonNullElse(use.group(1), use.group()),
                        "uses %s, which could keep other rules from firing, the built-in ones too. To let one rule of several fire, give them an activation-group; to end with no answer, insert Abstain."
                            .formatted(use.group().replaceAll("\\s", "")))));
  }

  private void pattern(RuleText rule, PatternDescr pattern) {
    int start = Math.max(pattern.getStartCharacter(), rule.descr().getStartCharacter());
    if (pattern.getSource() instanceof EntryPointDescr) {
      mistakes.add(
          rule.fault(
              start,
              "entry-point",
              "reads an entry point, which nothing feeds. Take \"from entry-point\" off."));
    } else if (pattern.getSource() instanceof WindowReferenceDescr
        || !pattern.getBehaviors().isEmpty()) {
      mistakes.add(rule.fault(start, "window", "reads a window, but " + NO_STREAM));
    }
    pattern.getDescrs().stream()
        .flatMap(
            constraint ->
                TEMPORAL.matcher(CodeOutline.mask(String.valueOf(constraint.getText()))).results())
        .forEach(
            use ->
                mistakes.add(
                    rule.fault(
                        start,
                        use.group(1),
                        "orders facts in time with " + use.group(1) + ", but " + NO_STREAM)));
  }
}
