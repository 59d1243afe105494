package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.explanation.FactType;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.check.Scope.Operand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.drools.drl.ast.descr.AnnotationDescr;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.PatternDescr;

/** Tells whether a rule is in a group that runs, sees what it matches, and heeds what it does. */
final class PlacementLint {
  private static final Pattern MADE = Pattern.compile("\\bnew\\s+(\\w+)");

  private final RuleSources sources;
  private final FactCatalog facts;

  /** A domain's own process may run the tasks in another order. */
  private final boolean usualProcess;

  /** The facts that some rule makes, which later groups then see too. */
  private final Map<String, Set<String>> madeByGroup = new HashMap<>();

  private final Map<String, GroupPlace> places;

  PlacementLint(
      Knowledge knowledge, RuleSources sources, FactCatalog facts, Map<String, GroupPlace> places) {
    this.places = places;
    this.sources = sources;
    this.facts = facts;
    usualProcess = knowledge.isBuiltIn(Knowledge.PROCESS);
    for (RuleText rule : sources.rules().values()) {
      MADE.matcher(String.valueOf(rule.descr().getConsequence()))
          .results()
          .forEach(
              found ->
                  madeByGroup
                      .computeIfAbsent(rule.group(), any -> new HashSet<>())
                      .add(found.group(1)));
    }
  }

  /** Checks each rule's group against those that the processes run, and its other attributes. */
  void checkHeads(FaultCollector mistakes) {
    Set<String> run = places.keySet();
    Set<String> known = new LinkedHashSet<>(FactCatalog.GROUPS);
    known.addAll(run);
    for (RuleText rule : sources.rules().values()) {
      String group = rule.group();
      int start = rule.descr().getStartCharacter();
      String unrun = "is in ruleflow-group " + Spelling.quote(group) + ", which no task runs.";
      if (group.isEmpty()) {
        mistakes.add(
            rule.fault("needs a ruleflow-group. Choose from " + Spelling.list(known) + "."));
      } else if (!known.contains(group)) {
        mistakes.add(
            rule.fault(
                placeOfGroup(rule), '"' + group + '"', unrun + Spelling.suggest(group, known)));
      } else if (!run.contains(group) && !rule.file().ours()) {
        mistakes.warn(
            rule.fault(
                placeOfGroup(rule), '"' + group + '"', unrun + " Add its task to the process."));
      }

      AnnotationDescr adapts = rule.descr().getAnnotation("adapts");
      String adapted =
          adapts == null ? "" : String.valueOf(adapts.getSingleValue()).replace("\"", "").strip();
      List<String> names = facts.vocabulary().solution().stream().map(Attribute::name).toList();
      if (adapts != null && !names.contains(adapted)) {
        mistakes.add(
            rule.fault(
                start,
                "@adapts",
                "adapts no attribute "
                    + Spelling.quote(adapted)
                    + " of the solution."
                    + Spelling.suggest(adapted, names)));
      }
    }
  }

  Optional<Fault> matches(RuleText rule, PatternDescr pattern) {
    String name = pattern.getObjectType();
    GroupPlace place = places.get(rule.group());
    if (!usualProcess && place != null && !rule.group().equals("maintain")) {
      return facts
          .find(name)
          .filter(
              type ->
                  type.inserts().isEmpty() && !facts.isRow(name) && !place.facts().contains(name))
          .filter(
              type ->
                  Stream.concat(Stream.of(rule.group()), place.earlier().stream())
                      .noneMatch(group -> madeByGroup.getOrDefault(group, Set.of()).contains(name)))
          .map(
              type ->
                  rule.fault(
                      pattern.getStartCharacter(),
                      name,
                      "matches %s, which is not there when the process runs \"%s\". Move the rule, or insert what you need of it as a fact of your own in an earlier group."
                          .formatted(name, rule.group())));
    }
    return misplaced(rule, name)
        .filter(
            type ->
                type.inserts().isEmpty()
                    && !madeByGroup.getOrDefault(rule.group(), Set.of()).contains(name))
        .map(
            type ->
                rule.fault(
                    pattern.getStartCharacter(),
                    name,
                    "matches %s, which \"%s\" rules never see. %s"
                        .formatted(
                            name,
                            rule.group(),
                            name.equals("Solution") && rule.group().equals("adapt")
                                ? "Match Precedent( $s : solution ), or move the rule to"
                                    + " \"transform\"."
                                : move(type))));
  }

  Optional<String> inserts(RuleText rule, String name) {
    GroupPlace place = places.get(rule.group());
    if (facts.isRow(name)) {
      return Optional.of(
          "makes a "
              + name
              + ", but its rows come from its table alone. Declare a fact of your own.");
    } else if (List.of("Retain", "Discard", "Maintain").contains(name)
        && !FactCatalog.GROUPS.contains(rule.group())
        && place != null
        && !place.later()) {
      return Optional.of(
          "inserts %s, which has no effect before an outcome is known. Move the rule to \"retain\"."
              .formatted(name));
    }
    return misplaced(rule, name)
        .filter(type -> !type.inserts().isEmpty())
        .map(
            type ->
                "inserts %s, which has no effect in \"%s\". %s"
                    .formatted(name, rule.group(), move(type)));
  }

  /** The objection to a rule that deletes a fact, if it has no right to. */
  Optional<String> deletes(Operand fact) {
    String type = fact.field().type();
    return facts.isRow(type)
            || List.of("Problem", "Assessment", "Thresholds", "DecisionDate").contains(type)
        ? Optional.of(
            "deletes the %s, which other rules need. To switch a built-in rule off, name it in domain.yaml: rules: {off: [NAME]}."
                .formatted(type))
        : Optional.empty();
  }

  Optional<String> edits(RuleText rule, Operand set) {
    if (facts.isRow(set.path().replaceFirst("[@.].*", ""))) {
      return Optional.of(
          "sets " + set.name() + " in a row of a reference table, which rules can only read.");
    }
    if (set.path().startsWith("new")
        || !set.path().matches("(Problem|Solution|Precedent|StoredCase)\\b.*")) {
      return Optional.empty();
    }
    boolean precedent = set.path().startsWith("Precedent");
    String sets = "sets " + set.name();
    return switch (rule.group()) {
      case "transform", "revise" ->
          precedent
              ? Optional.of(
                      sets
                          + " in a precedent after the vote, where it has no effect. Move the rule"
                          + " to \"adapt\".")
                  .filter(any -> usualProcess)
              : Optional.of(
                      sets + " while the answer is being judged. Move the rule to \"transform\".")
                  .filter(any -> rule.group().equals("revise"));
      case "retain" -> Optional.of(sets + ", but rules cannot edit what a person confirmed.");
      case "maintain" ->
          Optional.of(
              sets
                  + " in a copy of the case, which has no effect. Insert Modify( case, attribute,"
                  + " value ).");
      default ->
          places.containsKey(rule.group()) && places.get(rule.group()).settled()
              ? Optional.of(sets + ", but its task " + GroupPlace.SETTLED)
              : Optional.empty();
    };
  }

  private Optional<FactType> misplaced(RuleText rule, String name) {
    return facts
        .find(name)
        .filter(
            any ->
                FactCatalog.GROUPS.contains(rule.group())
                    && (usualProcess || rule.group().equals("maintain")))
        .filter(type -> !type.groups().contains(rule.group()));
  }

  private static String move(FactType type) {
    return "Move the rule to "
        + type.groups().stream().map(Spelling::quote).collect(joining(" or "))
        + ".";
  }

  /** A group that a whole file states stands before the rule. */
  private static int placeOfGroup(RuleText rule) {
    AttributeDescr stated = rule.descr().getAttributes().get("ruleflow-group");
    return stated == null || !rule.file().path().toLowerCase(Locale.ROOT).endsWith(".drl")
        ? rule.descr().getStartCharacter()
        : Math.max(0, stated.getStartCharacter());
  }
}
