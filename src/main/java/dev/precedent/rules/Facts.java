package dev.precedent.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Fault;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Precedent;
import dev.precedent.model.RuleException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.KeptFact;
import dev.precedent.model.process.Supervision;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.retrieval.Match;
import dev.precedent.rules.drools.FactModel;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.RuleTask;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.rules.facts.DecisionDate;
import dev.precedent.rules.facts.DmnDecision;
import dev.precedent.rules.facts.Finding;
import dev.precedent.rules.facts.MonitorAlarm;
import dev.precedent.rules.facts.SpotCheck;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules know during one run of the process. It passes from each rule task to the next. */
public final class Facts {
  private final RuleBase rules;
  private final FactModel model;
  private final List<Object> present = new ArrayList<>();
  private final List<Firing> firings = new ArrayList<>();

  private final Map<Change, ChangeRequest> requests = new LinkedHashMap<>(0);

  private final WatchedFact problem;
  private final Map<String, WatchedFact> precedents = new LinkedHashMap<>();
  private final WatchedFact solution;
  private final Object problemFact;
  private final LocalDate date;

  /** The group of each fact that a rule inserted. */
  private final IdentityHashMap<Object, String> origins = new IdentityHashMap<>(4);

  private @Nullable Object solutionFact;
  private boolean voted;
  private boolean madeByRule;

  /** By precedent, what its adaptation starts from. */
  private Function<Precedent, Values> starts = Precedent::basis;

  /** An item's support in the vote. */
  private Function<String, OptionalDouble> support = any -> OptionalDouble.empty();

  /** Whether a rule has said what must hold of the items. */
  private boolean demanded;

  /** Whether the group that now fires may edit the solution. */
  private boolean editable = true;

  /** Begins with a problem whose virtual attributes are computed. */
  public Facts(RuleBase rules, Values given, LocalDate date) {
    this.date = date;
    Values values = rules.spelt(given);
    this.rules = rules;
    this.model = rules.facts();
    Object fact = model.problem().of(values);

    problem =
        new WatchedFact(model.problem(), rules.vocabulary().problem(), values, () -> fact, null);
    solution =
        new WatchedFact(
            model.solution(), rules.vocabulary().solution(), Values.NONE, () -> solutionFact, null);
    problemFact = fact;
    present.add(fact);
    if (rules.seesDate()) {
      present.add(new DecisionDate(date));
    }
  }

  public LocalDate date() {
    return date;
  }

  /** Puts other values in the problem, which is no rule's change. */
  public void amend(Values values) {
    problem.overwrite(rules.spelt(rules.vocabulary().derive(values)));
  }

  /**
   * Forgets an answer, so that another can be made: all but what the groups of the authors' own
   * have inserted.
   */
  public void restart() {
    present.removeIf(
        fact ->
            fact != problemFact
                && !(fact instanceof DecisionDate)
                && (!origins.containsKey(fact) || FactCatalog.GROUPS.contains(origins.get(fact))));
    propose(null);
    precedents.clear();
    voted = false;
    firings.replaceAll(
        firing ->
            firing.with(
                firing.changes().stream().filter(change -> change.precedent() == null).toList()));
  }

  /**
   * What later rules need of these facts.
   *
   * @param wanted by the group that inserted a fact, whether to keep it
   * @param actions whether to keep those too
   */
  public List<KeptFact> kept(Predicate<String> wanted, boolean actions) {
    List<KeptFact> kept = new ArrayList<>(0);
    for (Object fact : present) {
      String group = origins.getOrDefault(fact, "");
      boolean own =
          fact instanceof Assessment || (origins.containsKey(fact) && fact != solutionFact);
      if (fact instanceof Action
          ? actions
          : own && wanted.test(group) && rules.keeper().isReadLater(fact)) {
        kept.add(rules.keeper().keep(fact, group));
      }
    }
    return List.copyOf(kept);
  }

  /** Adds what was {@linkplain #kept kept}, with or without its actions. */
  public void restore(List<KeptFact> kept, boolean actions) {
    for (KeptFact each : kept) {
      rules
          .keeper()
          .restore(each)
          .filter(fact -> actions || !(fact instanceof Action))
          .ifPresent(
              fact -> {
                present.add(fact);
                origins.put(fact, each.group());
              });
    }
  }

  /** The group whose rule inserted a fact; empty if none did. */
  public String originOf(Object fact) {
    return origins.getOrDefault(fact, "");
  }

  /** Whether a fact is one whose changes are watched here. */
  public boolean isGiven(Object fact) {
    return fact == problemFact
        || fact == solutionFact
        || model.precedent().javaClass().isInstance(fact);
  }

  /** The fact that a pattern would match to see a change. */
  public Optional<Object> holderOf(Firing.Change change) {
    if (change.precedent() == null) {
      return Optional.ofNullable(
          rules.vocabulary().inSolution(rules.vocabulary().require(change.attribute()))
              ? solutionFact
              : problemFact);
    }
    return present.stream()
        .filter(
            fact ->
                model.precedent().javaClass().isInstance(fact)
                    && change.precedent().equals(model.precedent().get(fact, "id")))
        .findFirst();
  }

  /**
   * Does the work of a script or a decision model, and records it as a firing. The work is given a
   * list for the actions that it has to tell of.
   *
   * @throws InputException if it sets a value that the vocabulary lacks
   */
  public void act(String name, String file, String group, Consumer<List<String>> work) {
    boolean unsolved = solutionFact == null;
    if (unsolved) {
      solutionFact = model.solution().of(Values.NONE);
    }
    List<String> actions = new ArrayList<>();
    work.accept(actions);
    List<Firing.Change> changes = changes();
    if (unsolved && solution.values().isEmpty()) {
      solutionFact = null;
    } else if (unsolved) {
      present.add(solutionFact);
      madeByRule = true;
    }
    if (!changes.isEmpty() || !actions.isEmpty()) {
      firings.add(new Firing(name, file, group, changes, List.copyOf(actions)));
    }
  }

  /** Sets an attribute, while it {@linkplain #act acts}. */
  public void set(Attribute attribute, Object plain) {
    (rules.vocabulary().inSolution(attribute) ? solution : problem).set(attribute, plain);
  }

  /** The problem and the solution themselves, by those names, while it {@linkplain #act acts}. */
  public Map<String, Object> editable() {
    return Map.of("problem", problemFact, "solution", requireNonNull(solutionFact));
  }

  /** What a decision model can read, by name. */
  public Map<String, @Nullable Object> asInputs() {
    Map<String, @Nullable Object> inputs = new HashMap<>();
    inputs.put("problem", model.problem().values(problemFact));
    inputs.put("solution", model.solution().values(solutionFact()));
    inputs.put("decisionDate", date);
    for (Object fact : present) {
      if (fact instanceof Assessment assessed) {
        inputs.putAll(
            Map.of(
                "confidence",
                assessed.confidence(),
                "coverage",
                assessed.coverage(),
                "novelty",
                assessed.novelty()));
      }
    }
    return inputs;
  }

  /** By name, the latest value of each decision that a model has made. */
  public Map<String, @Nullable Object> decisions() {
    Map<String, @Nullable Object> values = new HashMap<>(0);
    for (Object fact : present) {
      if (fact instanceof DmnDecision decided) {
        values.put(decided.name(), decided.value());
      }
    }
    return values;
  }

  /**
   * Adds the precedents, best first, each with its own copy of a solution.
   *
   * @param made the firings that have made those solutions of their own
   */
  public void cite(List<Match> matches, Function<Precedent, Values> solutions, List<Firing> made) {
    starts = solutions;
    firings.addAll(made);
    present.removeIf(model.precedent().javaClass()::isInstance);
    precedents.clear();
    voted = false;
    for (Match match : rules.seesPrecedents() ? matches : List.<Match>of()) {
      Precedent cited = match.precedent();
      Object fact =
          model
              .precedent()
              .with(
                  Map.of(
                          "id",
                          cited.id(),
                          "rank",
                          precedents.size() + 1,
                          "similarity",
                          cited.similarity(),
                          "binding",
                          cited.bestPoint() == null ? List.of() : cited.bestPoint().binding(),
                          "problem",
                          model.problem().of(rules.spelt(match.bestPoint())),
                          "solution",
                          model.solution().of(starts.apply(cited)))
                      ::get);
      present.add(fact);
      precedents.put(
          cited.id(),
          new WatchedFact(
              model.solution(),
              rules.vocabulary().solution(),
              starts.apply(cited),
              () -> model.precedent().get(fact, "solution"),
              cited.id()));
    }
  }

  /** Carries out firings that are no rule's, on the precedents' solutions. */
  public void adjust(List<Firing> made) {
    Map<String, Map<String, Value>> changed = new HashMap<>();
    for (Firing firing : made) {
      for (Firing.Change change : firing.changes()) {
        changed
            .computeIfAbsent(requireNonNull(change.precedent()), any -> new HashMap<>(2))
            .put(change.attribute(), change.to());
      }
    }
    Function<Precedent, Values> before = starts;
    starts = cited -> before.apply(cited).with(changed.getOrDefault(cited.id(), Map.of()));
    precedents.forEach(
        (id, watched) ->
            watched.overwrite(watched.values().with(changed.getOrDefault(id, Map.of()))));
    firings.addAll(made);
  }

  /** Adds the solution, if there is one. From here on a precedent can no longer be adapted. */
  public void propose(@Nullable Values values) {
    voted = true;
    present.removeIf(model.solution().javaClass()::isInstance);
    solutionFact = values == null ? null : model.solution().of(values);
    if (solutionFact != null) {
      present.add(solutionFact);
    }
    madeByRule = false;
    solution.begin(requireNonNullElse(values, Values.NONE));
  }

  /** The same for a vote's solution, with the support of each of its items. */
  public void propose(@Nullable Values values, Function<String, OptionalDouble> supports) {
    support = supports;
    propose(values);
  }

  /** What the solution breaks of what rules have said must hold of its items. */
  public List<String> breaches() {
    return demanded ? repair().breaches() : List.of();
  }

  private ItemRepair repair() {
    return new ItemRepair(
        rules.vocabulary(),
        solution.values(),
        actions(Action.class).stream().filter(ItemRepair::isDemand).toList(),
        support);
  }

  /** Makes the solution's numbers multiples of their steps, which is no rule's change. */
  public void step() {
    solution.overwrite(rules.vocabulary().stepped(solution.values()));
  }

  /** Puts a person's word in place of the solution, which is no rule's change. */
  public void overrule(Values stated) {
    solution.overwrite(stated);
  }

  /** Adds an action that no rule has inserted. */
  public void demand(Action action) {
    present.add(action);
  }

  /** Adds the earlier cases of the problem's subject. */
  public void recall(List<Case> cases) {
    present.addAll(SubjectHistory.facts(rules, problem.values(), cases));
  }

  /** Adds a case as a {@code StoredCase}. */
  public void add(Case stored) {
    present.add(
        model
            .storedCase()
            .with(
                Map.of(
                        "id",
                        stored.id(),
                        "standsFor",
                        stored.standsFor(),
                        "regions",
                        stored.problem().regions(),
                        "constraints",
                        stored.constraints().texts(),
                        "problem",
                        model
                            .problem()
                            .of(rules.spelt(rules.vocabulary().derive(stored.problem()))),
                        "solution",
                        model.solution().of(stored.solution()))
                    ::get));
  }

  /** Adds what the {@code maintain} rules work on. */
  public void survey(Collection<Case> cases, List<Finding> findings) {
    present.removeIf(model.problem().javaClass()::isInstance);
    if (rules.sees("maintain", model.storedCase().javaClass())) {
      cases.forEach(this::add);
    }
    present.addAll(findings);
  }

  /** The changes to the case base that rules inserted and did not withdraw, in order. */
  public List<ChangeRequest> requests() {
    return List.copyOf(requests.values());
  }

  /**
   * Adds what monitoring has to tell of the solution as it stands, in place of what it told before.
   */
  public void supervise(Supervision supervision) {
    present.removeIf(fact -> fact instanceof MonitorAlarm || fact instanceof SpotCheck);
    supervision.alarms().forEach(alarm -> present.add(new MonitorAlarm(alarm, solution.values())));
    if (supervision.spotCheck()) {
      present.add(new SpotCheck());
    }
  }

  /** Adds a fact in place of any other of its class. */
  public void put(Object fact) {
    present.removeIf(fact.getClass()::isInstance);
    present.add(fact);
  }

  /**
   * Makes the decisions of one group, and fires its rules.
   *
   * @throws RuleException if a rule throws, loops, or sets a value that the vocabulary lacks
   */
  public void fire(String group) {
    fire(group, !group.equals("revise"));
  }

  private void fire(String group, boolean edits) {
    editable = edits;
    rules.models().decide(group, this);
    rules
        .group(group)
        .ifPresent(base -> firings.addAll(new RuleTask(rules, this, group).run(base)));
  }

  /**
   * Fires a group where the problem and the solution are settled, as the last words of a fault then
   * say.
   */
  public void fireWithoutEdits(String group, String settled) {
    int before = firings.size();
    fire(group, false);
    for (Firing firing : firings.subList(before, firings.size())) {
      if (!firing.changes().isEmpty()) {
        String why =
            "changed %s, but rules cannot edit %s."
                .formatted(firing.changes().get(0).attribute(), settled);
        throw new RuleException(
            KnowledgeFiles.isModel(firing.file())
                ? Fault.of(firing.file(), firing.name() + " " + why)
                : rules.rule(firing.name()).fault(why));
      }
    }
  }

  public List<Object> present() {
    return List.copyOf(present);
  }

  /** A precedent's solution as the rules left it; empty if a rule deleted the precedent. */
  public Optional<Values> adapted(Precedent cited) {
    return rules.seesPrecedents()
        ? Optional.ofNullable(precedents.get(cited.id())).map(WatchedFact::values)
        : Optional.of(starts.apply(cited));
  }

  /** The solution as the rules left it, if it has any value. */
  public Optional<Values> solution() {
    return Optional.of(solution.values()).filter(values -> !values.isEmpty());
  }

  /** The problem as the rules left it. */
  public Values problem() {
    return problem.values();
  }

  /** Whether a rule inserted the solution, rather than editing that of the vote. */
  public boolean isMadeByRule() {
    return madeByRule;
  }

  /** The actions of one kind that rules inserted, in order. */
  public <T extends Action> List<T> actions(Class<T> kind) {
    List<T> actions = new ArrayList<>(0);
    for (Object fact : present) {
      if (kind.isInstance(fact)) {
        actions.add(kind.cast(fact));
      }
    }
    return actions;
  }

  public List<Firing> firings() {
    return List.copyOf(firings);
  }

  /** A copy of the generated {@code Problem}, for a gateway's condition. */
  public Object problemFact() {
    return model.problem().of(problem.values());
  }

  /** A copy of the generated {@code Solution}; all null when there is none. */
  public Object solutionFact() {
    return model.solution().of(solution.values());
  }

  /** Whether a fact is a precedent in whose solution a rule has changed an attribute. */
  public boolean isAdapted(Object fact, String attribute) {
    WatchedFact watched =
        model.precedent().javaClass().isInstance(fact)
            ? precedents.get(String.valueOf(model.precedent().get(fact, "id")))
            : null;
    return watched != null && watched.hasChanged(attribute);
  }

  /** The precedents' own solutions. */
  public List<Object> nestedSolutions() {
    return present.stream()
        .filter(model.precedent().javaClass()::isInstance)
        .flatMap(fact -> Stream.ofNullable(model.precedent().get(fact, "solution")))
        .toList();
  }

  /** Notes a fact that a rule inserted, and describes it if it is an action. */
  public Optional<String> inserted(Object fact, String rule, String group) {
    if (fact instanceof Change change) {
      if (!group.equals("maintain")) {
        throw new InputException("inserted " + change + ", which only a \"maintain\" rule can.");
      }
      requests.put(
          change,
          new ChangeRequest(change, change.cases().stream().map(this::idOf).toList(), rule));
    }
    if (model.problem().javaClass().isInstance(fact)) {
      throw new InputException("inserted a second Problem. Edit the one that is there.");
    }
    demanded |= ItemRepair.isDemand(fact);
    origins.put(fact, group);
    present.add(fact);
    if (model.solution().javaClass().isInstance(fact)) {
      Object replaced = solutionFact;
      present.removeIf(other -> other == replaced);
      solutionFact = fact;
      madeByRule = true;
      return Optional.of("Made the solution");
    }
    if (fact instanceof Action.Ask ask) {
      List<String> names = rules.vocabulary().problem().stream().map(Attribute::name).toList();
      if (rules
          .vocabulary()
          .find(ask.attribute())
          .filter(found -> names.contains(found.name()))
          .isEmpty()) {
        throw new InputException(
            "asked for "
                + Spelling.quote(ask.attribute())
                + ", which is no attribute of the problem."
                + Spelling.suggest(ask.attribute(), names));
      }
    }
    return fact instanceof Action ? Optional.of(fact.toString()) : Optional.empty();
  }

  /** Notes a fact that a rule deleted, and describes it if that bears on the answer. */
  public Optional<String> deleted(Object fact) {
    if (fact instanceof Change change) {
      requests.remove(change);
    }
    present.removeIf(other -> other == fact);
    if (fact == solutionFact) {
      solutionFact = null;
      return Optional.of("Deleted the solution");
    } else if (!voted && model.precedent().javaClass().isInstance(fact)) {
      String id = String.valueOf(model.precedent().get(fact, "id"));
      precedents.remove(id);
      return Optional.of(Firing.DROPPED + id);
    }
    return fact instanceof Action ? Optional.of("Withdrew " + fact) : Optional.empty();
  }

  private String idOf(Object stored) {
    if (model.storedCase().javaClass().isInstance(stored)) {
      return String.valueOf(model.storedCase().get(stored, "id"));
    } else if (stored instanceof String id) {
      return id;
    }
    throw new InputException("needs a StoredCase or a case's id for its change.");
  }

  /** Lets later rules edit the items that a learned rule has edited. */
  public void overlook(List<Firing.Change> changes) {
    changes.stream()
        .filter(change -> change.to() instanceof Value.Items)
        .forEach(
            change ->
                Optional.ofNullable(precedents.get(change.precedent()))
                    .ifPresent(watched -> watched.overlook(change.attribute())));
  }

  /**
   * The values that changed since the last call, with what that calls for in the solution's items.
   */
  public List<Firing.Change> changes() {
    List<Firing.Change> changes = new ArrayList<>();
    precedents.values().forEach(precedent -> changes.addAll(precedent.look()));
    if (voted && !changes.isEmpty()) {
      throw new InputException(
          "changed a precedent after the vote, where it has no effect. Move it to \"adapt\".");
    }
    changes.addAll(problem.look());
    changes.addAll(solution.look());
    if (demanded && editable && solutionFact != null) {
      repair()
          .repaired()
          .forEach((name, items) -> solution.set(rules.vocabulary().require(name), items));
      changes.addAll(solution.look());
    }
    return List.copyOf(changes);
  }

  /** The known and unknown values of the attributes that a text names, for a message. */
  public String valuesNamedIn(String text) {
    Set<String> words =
        Pattern.compile("[^\\p{L}\\d_]+").splitAsStream(text).collect(Collectors.toSet());
    List<String> met = new ArrayList<>();
    for (String name : rules.vocabulary().names()) {
      if (words.contains(name)) {
        boolean inSolution = rules.vocabulary().inSolution(rules.vocabulary().require(name));
        Value value = (inSolution ? solution : problem).values().get(name);
        met.add(
            name
                + " = "
                + (value.plain() == null ? "null" : Texts.value(value))
                + " in the "
                + (inSolution ? "solution" : "problem"));
        for (Object fact : present) {
          if (model.precedent().javaClass().isInstance(fact)) {
            Object part = model.precedent().get(fact, inSolution ? "solution" : "problem");
            if (part == null
                || (inSolution ? model.solution() : model.problem()).get(part, name) == null) {
              met.add(name + " = null in precedent " + model.precedent().get(fact, "id"));
            }
          }
        }
      }
    }
    return Spelling.list(met);
  }
}
