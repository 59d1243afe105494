package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.Mentions;
import dev.precedent.rules.SubjectHistory;
import dev.precedent.rules.check.LintSite;
import dev.precedent.rules.check.Scope;
import dev.precedent.rules.check.ValueLint;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.drools.core.impl.InternalRuleBase;
import org.kie.api.KieBase;

/** A domain's compiled rules. Many threads may share it. */
public final class RuleBase {
  private final Vocabulary vocabulary;
  private final FactModel facts;
  final RuleSources sources;
  final WhyNotTracer tracer;
  final LoopGuards guards;

  /** Whether any pattern can match a precedent. If none can, a run spares itself making them. */
  private final boolean seesPrecedents;

  private final Map<String, KieBase> bases;
  private final Mentions mentions;
  private final List<Attribute> open;

  private RuleBase(
      Knowledge knowledge,
      RuleSources sources,
      Map<String, KieBase> bases,
      LoopGuards guards,
      WhyNotTracer tracer) {
    vocabulary = knowledge.authored().vocabulary();
    mentions = new Mentions(sources, knowledge.text(Knowledge.PROCESS));
    open =
        vocabulary.problem().stream()
            .filter(each -> each.type() instanceof Type.Category category && category.open())
            .toList();
    this.sources = sources;
    this.bases = bases;
    this.guards = guards;
    this.tracer = tracer;
    facts = new FactModel(requireNonNull(bases.get("")));
    seesPrecedents =
        bases.values().stream().anyMatch(each -> sees(each, facts.precedent().javaClass()));
  }

  public FactModel facts() {
    return facts;
  }

  public Vocabulary vocabulary() {
    return vocabulary;
  }

  public boolean seesPrecedents() {
    return seesPrecedents;
  }

  /**
   * Checks and compiles some of the knowledge's rule files. It is empty if Drools refuses any; with
   * other mistakes it is there, but must not run.
   *
   * @param groups those that the processes run
   */
  public static Optional<RuleBase> compile(
      Knowledge knowledge,
      List<String> paths,
      Collection<String> groups,
      WhyNotTracer tracer,
      FaultCollector mistakes) {
    Vocabulary vocabulary = knowledge.authored().vocabulary();
    FactCatalog catalog = new FactCatalog(vocabulary);
    RuleSources sources = new RuleSources(knowledge, paths, mistakes);
    PlacementLint placement = new PlacementLint(knowledge, sources, catalog);
    // Drools' compiler rewrites what its parser gave, so all that reads that comes first.
    placement.checkHeads(groups, mistakes);
    RuleLint.check(sources, catalog, placement, mistakes);
    tracer.prepare(sources).forEach(queries -> sources.add(queries, mistakes));
    LoopGuards guards = new LoopGuards(sources, catalog, knowledge.authored().timeLimit());
    sources.add(RuleFile.of(Domain.FILE, FactModel.declarations(vocabulary), true), mistakes);
    Map<String, KieBase> bases = RuleCompiler.compile(sources, catalog, mistakes);

    return bases.isEmpty()
        ? Optional.empty()
        : Optional.of(new RuleBase(knowledge, sources, bases, guards, tracer));
  }

  public Mentions mentions() {
    return mentions;
  }

  /**
   * A problem as a fact. An open category ignores letter case, which a rule's {@code ==} does not.
   */
  public Values spelt(Values problem) {
    return open.isEmpty() ? problem : mentions.spelt(problem, open);
  }

  /** Whether any rule reads a subject's earlier cases. */
  public boolean readsHistory() {
    return vocabulary.subject().isPresent() && mentions.of(SubjectHistory.FACT).any();
  }

  /** The attribute that a problem must give, since some rule counts the days from it. */
  public Optional<Attribute> historyDate() {
    return SubjectHistory.date(vocabulary).filter(date -> mentions.of(SubjectHistory.AGE).any());
  }

  /** Lets a tracer watch the next run, and not those that came before it. */
  public void watchAnew() {
    tracer.forget();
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
    return facts.problem().javaClass();
  }

  /** The generated class of a solution. */
  public Class<?> solutionClass() {
    return facts.solution().javaClass();
  }

  /**
   * The faults of a gateway's condition that would be faults in a rule's.
   *
   * @param words by a variable of the process, the only texts that it can hold
   * @param blame makes a fault from a message
   */
  public void check(
      String condition,
      Map<String, List<String>> words,
      Function<String, Fault> blame,
      FaultCollector mistakes) {
    Scope scope = new Scope(new FactCatalog(vocabulary));
    Map<String, Field> fields =
        new HashMap<>(
            Map.of(
                "problem",
                new Field("problem", "Problem"),
                "solution",
                new Field("solution", "Solution")));
    words.forEach(
        (name, values) ->
            fields.put(name, new Field(name, "String", "", "", values, false, false)));
    fields.forEach((name, field) -> scope.bind(name, Optional.of(new Scope.Operand(name, field))));
    LintSite site =
        new LintSite() {
          @Override
          public boolean isJava() {
            return false;
          }

          @Override
          public Fault fault(Node node, String culprit, String message) {
            return blame.apply("the condition " + message);
          }
        };
    new Syntax()
        .expression(condition.replaceAll("^\\s*return\\b|;\\s*$", ""))
        .ifPresent(new ValueLint(scope, site, mistakes)::check);
  }

  /** The rules of a group, if it has any. */
  public Optional<KieBase> group(String group) {
    return Optional.ofNullable(bases.get(group));
  }

  public RuleText rule(String name) {
    return requireNonNull(sources.rules().get(name), name);
  }
}
