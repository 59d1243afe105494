package dev.precedent.rules;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.RuleException;
import dev.precedent.model.Spelling;
import dev.precedent.model.Vocabulary;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.core.impl.InternalRuleBase;
import org.kie.api.KieBase;
import org.kie.api.definition.rule.Rule;

/** A domain's compiled rules. Many threads may share it. */
public final class RuleBase {
  final Vocabulary vocabulary;

  final FactModel facts;
  final RuleFaults faults;

  /** Each rule with its file, in the order of their names. */
  final Map<Rule, String> files = new LinkedHashMap<>();

  /** Whether any pattern can match a precedent. If none can, a run spares itself making them. */
  final boolean seesPrecedents;

  private final Map<String, KieBase> bases;

  /**
   * Compiles some of the knowledge's rule files.
   *
   * @throws RuleException with a {@code file:line: message} for each mistake
   */
  public RuleBase(Knowledge knowledge, List<String> paths) {
    vocabulary = knowledge.authored().vocabulary();
    faults = new RuleFaults(knowledge);
    bases = RuleCompiler.compile(knowledge, paths, faults);
    KieBase base = bases.values().iterator().next();
    facts = new FactModel(base);
    seesPrecedents =
        bases.values().stream().anyMatch(each -> sees(each, facts.precedent.javaClass()));
    base.getKiePackages().stream()
        .flatMap(compiled -> compiled.getRules().stream())
        .filter(rule -> !((RuleImpl) rule).isQuery())
        .sorted(Comparator.comparing(Rule::getName))
        .forEach(rule -> files.put(rule, RuleFaults.fileOf(rule)));
    files.keySet().forEach(new Conditions(this)::check);
  }

  /** Refuses a rule that no task would run, and one without a group, which every task would. */
  public void requireGroupsAmong(Collection<String> known) {
    for (Rule rule : files.keySet()) {
      String group = groupOf(rule);
      if (group.equals("MAIN")) {
        throw faults.in(rule, "needs a ruleflow-group. Choose from " + Spelling.list(known) + ".");
      } else if (!known.contains(group)) {
        throw faults.in(
            rule,
            "is in ruleflow-group "
                + Spelling.quote(group)
                + ", which no task runs."
                + Spelling.suggest(group, known));
      }
    }
  }

  public boolean hasGroup(String group) {
    return bases.containsKey(group);
  }

  /** Whether any pattern of a group can match a fact of some class. */
  public boolean sees(String group, Class<?> type) {
    return group(group).filter(base -> sees(base, type)).isPresent();
  }

  private static boolean sees(KieBase base, Class<?> type) {
    return ((InternalRuleBase) base)
        .getRete().getObjectTypeNodes().stream()
            .anyMatch(node -> node.getObjectType().isAssignableFrom(type));
  }

  /** The generated class of a problem. */
  public Class<?> problemClass() {
    return facts.problem.javaClass();
  }

  /** The generated class of a solution. */
  public Class<?> solutionClass() {
    return facts.solution.javaClass();
  }

  /** The rules of a group, if it has any. */
  Optional<KieBase> group(String group) {
    return Optional.ofNullable(bases.get(group));
  }

  Rule rule(String name) {
    return files.keySet().stream()
        .filter(rule -> rule.getName().equals(name))
        .findAny()
        .orElseThrow();
  }

  static String groupOf(Rule rule) {
    return ((RuleImpl) rule).getAgendaGroup();
  }
}
