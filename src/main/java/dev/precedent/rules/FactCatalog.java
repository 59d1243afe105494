package dev.precedent.rules;

import dev.precedent.knowledge.Oversight;
import dev.precedent.knowledge.Thresholds;
import dev.precedent.knowledge.Upkeep;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Change;
import dev.precedent.model.Type;
import dev.precedent.model.explanation.FactType;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.rules.facts.Confirmed;
import dev.precedent.rules.facts.DecisionDate;
import dev.precedent.rules.facts.DmnDecision;
import dev.precedent.rules.facts.Finding;
import dev.precedent.rules.facts.KnowledgeAge;
import dev.precedent.rules.facts.MonitorAlarm;
import dev.precedent.rules.reference.ReferenceTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes every fact of a domain, for its authors and for checking their rules. */
public final class FactCatalog {
  /** The groups that the built-in processes run, in order. */
  public static final List<String> GROUPS =
      List.of("adapt", "transform", "revise", "retain", "maintain");

  private static final List<String> ANSWERING = GROUPS.subList(0, 3);
  private static final List<String> RETAIN = List.of("retain");
  private static final List<String> MAINTAIN = List.of("maintain");

  private final Vocabulary vocabulary;
  private final Map<String, ReferenceTable> tables = new HashMap<>();
  private final Map<String, FactType> types = new LinkedHashMap<>();

  public FactCatalog(Vocabulary vocabulary, List<ReferenceTable> tables) {
    this.vocabulary = vocabulary;
    Field id = new Field("id", "String");
    Field problem = new Field("problem", "Problem");
    Field solution = new Field("solution", "Solution");
    given("Problem", GROUPS.subList(0, 4), vocabulary.problem().stream().map(this::field));
    given("Solution", GROUPS.subList(1, 4), vocabulary.solution().stream().map(this::field));
    given(
        "Precedent",
        ANSWERING,
        Stream.of(
            id,
            new Field("rank", "int"),
            new Field("similarity", "double"),
            new Field("binding", "List"),
            problem,
            solution));
    given(
        "StoredCase",
        GROUPS.subList(3, 5),
        Stream.of(
            id,
            new Field("standsFor", "int"),
            new Field("regions", "int"),
            new Field("constraints", "List"),
            problem,
            solution));
    if (vocabulary.subject().isPresent()) {
      Stream<Field> age =
          SubjectHistory.date(vocabulary)
              .map(
                  date ->
                      new Field(SubjectHistory.AGE, "Double", "days", "", List.of(), false, true))
              .stream();
      given(SubjectHistory.FACT, ANSWERING, Stream.concat(Stream.of(id, problem, solution), age));
    }
    given("Assessment", List.of("revise"), fields(Assessment.class));
    given("Thresholds", GROUPS, fields(Thresholds.class));
    given("DecisionDate", GROUPS, fields(DecisionDate.class));
    given("DmnDecision", GROUPS.subList(0, 4), fields(DmnDecision.class));
    given("MonitorAlarm", GROUPS.subList(2, 4), fields(MonitorAlarm.class));
    given("SpotCheck", List.of("revise"), Stream.of());
    given("KnowledgeAge", RETAIN, fields(KnowledgeAge.class));
    given("Confirmed", RETAIN, fields(Confirmed.class));
    given(
        "Upkeep",
        GROUPS.subList(3, 5),
        Stream.concat(fields(Upkeep.class), Stream.of(new Field("retires", "boolean"))));
    for (Class<?> finding : Finding.class.getPermittedSubclasses()) {
      given(finding.getSimpleName(), MAINTAIN, fields(finding));
    }
    for (ReferenceTable table : tables) {
      this.tables.put(table.name(), table);
      given(table.name(), GROUPS, table.columns().stream().map(column -> field(table, column)));
    }
    action(Action.Review.class, ANSWERING, "reason");
    action(Action.Abstain.class, ANSWERING, "reason");
    action(Action.Ask.class, ANSWERING, "attribute", "attribute, reason");
    if (hasItems(vocabulary)) {
      action(Action.MustPrecede.class, GROUPS.subList(1, 3), "item, item");
      action(
          Action.MustComeWith.class, GROUPS.subList(1, 3), "item, item", "item, item, attribute");
      action(Action.NeverTogether.class, GROUPS.subList(1, 3), "item, item");
    }
    action(Action.Retain.class, RETAIN, "");
    action(Action.Discard.class, RETAIN, "reason");
    action(Action.Maintain.class, RETAIN, "");
    action(Action.StartRenewal.class, RETAIN, "reason");
    action(Change.Add.class, MAINTAIN, "values");
    action(Change.Retire.class, MAINTAIN, "case");
    action(Change.Generalize.class, MAINTAIN, "case, attribute", "case, attribute, value");
    action(Change.Specialize.class, MAINTAIN, "case, attribute, value");
    action(Change.Modify.class, MAINTAIN, "case, attribute, value");
    action(Change.Alter.class, MAINTAIN, "case, attribute, attribute, value");
    action(Change.Cross.class, MAINTAIN, "case, case");
    action(Change.Join.class, MAINTAIN, "case, case");
    action(Change.Absorb.class, MAINTAIN, "case, case");
    action(Change.Infer.class, MAINTAIN, "case, values");
    action(Change.Invent.class, MAINTAIN, "values");
    action(Change.NewClass.class, MAINTAIN, "group");
  }

  /** Whether the solution has a set or a list. */
  public static boolean hasItems(Vocabulary vocabulary) {
    return vocabulary.composites().stream().anyMatch(each -> each.type() instanceof Type.Tags);
  }

  public List<FactType> all() {
    return List.copyOf(types.values());
  }

  public Optional<FactType> find(String name) {
    return Optional.ofNullable(types.get(name));
  }

  /** Whether a fact is a row of a reference table. */
  public boolean isRow(String name) {
    return tables.containsKey(name);
  }

  /** The different texts in a column; none if there is no such table. */
  public List<String> cellsOf(String table, String column) {
    return Stream.ofNullable(tables.get(table))
        .flatMap(each -> each.rows().stream())
        .flatMap(row -> row.text(column).stream())
        .distinct()
        .toList();
  }

  public Set<String> names() {
    return types.keySet();
  }

  public Vocabulary vocabulary() {
    return vocabulary;
  }

  private void given(String name, List<String> groups, Stream<Field> fields) {
    types.put(name, new FactType(name, groups, fields.toList(), List.of()));
  }

  private void action(Class<?> type, List<String> groups, String... parameters) {
    String name = type.getSimpleName();
    List<String> inserts =
        Stream.of(parameters)
            .map(each -> each.isEmpty() ? name + "()" : name + "( " + each + " )")
            .toList();
    types.put(
        name,
        new FactType(name, groups, type.isRecord() ? fields(type).toList() : List.of(), inserts));
  }

  private Field field(Attribute attribute) {
    Type type = attribute.type();
    Type item = type instanceof Type.Tags tags ? tags.member() : type;
    String java = Kind.of(type).appearance().javaType().getSimpleName();
    return new Field(
        attribute.name(),
        java,
        attribute.unit(),
        type instanceof Type.Ordered line && !(type instanceof Type.Ordinal) && line.range() != null
            ? line.at(line.range().low()) + " to " + line.at(line.range().high())
            : "",
        item.takesAnyText() ? List.of() : vocabulary.listed(attribute.name()),
        type instanceof Type.Ordinal,
        // A case or an answer without any value has no Solution at all.
        !vocabulary.solution().equals(List.of(attribute)));
  }

  private static Field field(ReferenceTable table, Attribute column) {
    return new Field(
        column.name(),
        Kind.of(column.type()).appearance().javaType().getSimpleName(),
        column.unit(),
        "",
        column.type() instanceof Type.Ordinal ordinal ? ordinal.symbols().names() : List.of(),
        column.type() instanceof Type.Ordinal,
        table.rows().stream().anyMatch(row -> !row.get(column.name()).isKnown()));
  }

  private Stream<Field> fields(Class<?> fact) {
    return Stream.of(fact.getRecordComponents())
        .map(
            part ->
                new Field(
                    part.getName(),
                    part.getType().getSimpleName(),
                    "",
                    "",
                    switch (part.getName()) {
                      case "source" -> List.of("cases", "rule", "none");
                      case "renew" -> Oversight.RENEWING;
                      case "kind" ->
                          fact == MonitorAlarm.class ? List.of("errors", "calibration") : List.of();
                      case "verdict" -> List.of("accept", "correct", "confirm");
                      case "policy" -> List.of("ib1", "ib2", "ib3", "prototypes");
                      case "category" -> List.of("pivotal", "spanning", "support", "auxiliary");
                      case "attribute", "missing", "unusual", "required", "telling", "needs" ->
                          vocabulary.given().stream().map(Attribute::name).toList();
                      case "unstated" ->
                          vocabulary.solution().stream()
                              .filter(each -> !each.isNumber())
                              .map(Attribute::name)
                              .toList();
                      default -> List.of();
                    },
                    false,
                    part.getAnnotatedType().isAnnotationPresent(Nullable.class)));
  }
}
