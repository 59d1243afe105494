package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.BuiltInRules;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.Mentions;
import dev.precedent.rules.SubjectHistory;
import dev.precedent.rules.check.LintSite;
import dev.precedent.rules.check.Scope;
import dev.precedent.rules.check.ValueLint;
import dev.precedent.rules.dmn.DecisionModels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.drools.core.impl.InternalRuleBase;
import org.kie.api.KieBase;
import org.kie.api.runtime.KieSession;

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
  private final FactCatalog catalog;
  private final Map<String, GroupPlace> places;
  private final Map<String, Object> globals;
  private final DecisionModels models;
  private final FactKeeper keeper;
  private final boolean seesDate;
  final TableLookups tables;
  final RulesInForce inForce;

  /** Whether any fact is declared by an author, or is the row of a table. */
  final boolean hasOwnTypes;

  private RuleBase(PreparedRules prepared, Map<String, KieBase> bases, WhyNotTracer tracer) {
    Knowledge knowledge = prepared.knowledge;
    vocabulary = knowledge.authored().vocabulary();
    sources = prepared.sources;
    catalog = prepared.catalog;
    places = prepared.places;
    guards = prepared.guards;
    tables = prepared.lookups;
    inForce = prepared.inForce;
    models = prepared.models;
    hasOwnTypes = prepared.hasOwnTypes;
    globals = new HashMap<>(prepared.constants.values());
    if (!tables.isEmpty()) {
      globals.put(TableLookups.GLOBAL, tables);
    }
    mentions = new Mentions(knowledge, sources, prepared.tables);
    open =
        vocabulary.problem().stream()
            .filter(each -> each.type() instanceof Type.Category category && category.open())
            .toList();
    this.bases = bases;
    this.tracer = tracer;
    facts = new FactModel(requireNonNull(bases.get("")), vocabulary);
    tables.fill(facts);
    keeper = new FactKeeper(this);
    seesDate = sources.mention("DecisionDate");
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
   * @param places those of the groups that the processes run
   */
  public static Optional<RuleBase> compile(
      Knowledge knowledge,
      List<String> paths,
      Map<String, GroupPlace> places,
      WhyNotTracer tracer,
      RuleCache.Slot kept,
      FaultCollector mistakes) {
    PreparedRules prepared = new PreparedRules(knowledge, paths, places, tracer, mistakes);
    Map<String, KieBase> bases =
        RuleCompiler.compile(prepared.sources, prepared.catalog, kept, mistakes);
    if (bases.isEmpty()) {
      return Optional.empty();
    }
    prepared.ifCompiled.forEach(mistakes::add);
    return Optional.of(new RuleBase(prepared, bases, tracer));
  }

  public DecisionModels models() {
    return models;
  }

  public FactKeeper keeper() {
    return keeper;
  }

  public Map<String, GroupPlace> places() {
    return places;
  }

  public boolean seesDate() {
    return seesDate;
  }

  /** Whether the day of a decision can change its answer. */
  public boolean dependsOnDate() {
    return seesDate || !inForce.isEmpty() || mentions.of("decisionDate").any();
  }

  /** The built-in rules that the domain does without. */
  public List<String> off(Knowledge knowledge, FaultCollector mistakes) {
    return BuiltInRules.off(knowledge, sources, places.keySet(), mistakes);
  }

  KieSession newSession(KieBase base) {
    KieSession session = base.newKieSession();
    globals.forEach(session::setGlobal);
    return session;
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
    return bases.containsKey(group) || models.runIn(group);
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
   * The faults of a process's condition or script that would be faults in a rule.
   *
   * @param words by a variable of the process, the only texts that it can hold
   * @param blame makes a fault from a message
   */
  public void check(
      String code,
      Map<String, List<String>> words,
      Function<String, Fault> blame,
      FaultCollector mistakes) {
    Scope scope = new Scope(catalog);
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
            return blame.apply(message);
          }
        };
    Optional<BlockStmt> tree =
        new Syntax()
            .mvel(
                code.replaceFirst(
                    "^\\s*(return\\b)?",
                    code.matches("(?s).*(;\\s*\\S|(?<![=!<>])=(?!=)|\\{).*") ? "$0" : "return "));
    tree.ifPresent(new ValueLint(scope, site, mistakes)::check);
    tree.stream()
        .flatMap(block -> block.findAll(FieldAccessExpr.class).stream())
        .forEach(
            access ->
                scope.misspelt(access).ifPresent(message -> mistakes.add(blame.apply(message))));
  }

  /** The rules of a group, if it has any. */
  public Optional<KieBase> group(String group) {
    return Optional.ofNullable(bases.get(group));
  }

  public RuleText rule(String name) {
    return requireNonNull(sources.rules().get(name), name);
  }
}
