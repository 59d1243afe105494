package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Thresholds;
import dev.precedent.knowledge.Upkeep;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Change;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.SubjectHistory;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.rules.facts.Confirmed;
import dev.precedent.rules.facts.DecisionDate;
import dev.precedent.rules.facts.DmnDecision;
import dev.precedent.rules.facts.Finding;
import dev.precedent.rules.facts.ItemEdits;
import dev.precedent.rules.facts.ItemList;
import dev.precedent.rules.facts.KnowledgeAge;
import dev.precedent.rules.facts.MonitorAlarm;
import dev.precedent.rules.facts.SpotCheck;
import dev.precedent.rules.reference.ReferenceTable;
import java.lang.reflect.Constructor;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;
import org.kie.api.definition.type.FactField;
import org.kie.api.definition.type.FactType;

/** The fact types that are generated from a vocabulary. */
public final class FactModel {
  static final String PACKAGE = "precedent.rules";

  /** Holds the precedents' solutions, so that {@code modify} finds them and no pattern does. */
  static final String NESTED = "nested";

  private final Shape problem;
  private final Shape solution;
  private final Shape precedent;
  private final Shape storedCase;

  /** Empty without a subject. */
  private final Optional<Shape> earlierCase;

  private final Map<String, Shape> declared = new HashMap<>();

  FactModel(KieBase base, Vocabulary vocabulary) {
    base.getKiePackage(PACKAGE).getFactTypes().stream()
        .filter(type -> type.getFactClass() != null && !type.getFactClass().isEnum())
        .forEach(type -> declared.put(type.getSimpleName(), new Shape(type)));
    problem = new Shape(base.getFactType(PACKAGE, "Problem"));
    solution = new Shape(base.getFactType(PACKAGE, "Solution"));
    for (Attribute attribute : vocabulary.composites()) {
      if (attribute.type() instanceof Type.Tags tags) {
        solution.closed.put(attribute.name(), !tags.member().open());
      }
    }
    precedent = new Shape(base.getFactType(PACKAGE, "Precedent"));
    storedCase = new Shape(base.getFactType(PACKAGE, "StoredCase"));
    earlierCase =
        Optional.ofNullable(base.getFactType(PACKAGE, SubjectHistory.FACT)).map(Shape::new);
  }

  /** The type of a name, whoever has declared it. */
  public Optional<Shape> declared(String name) {
    return Optional.ofNullable(declared.get(name));
  }

  /** That of a fact, unless it is a class of Java's own. */
  public Optional<Shape> shapeOf(Object fact) {
    return declared(fact.getClass().getSimpleName())
        .filter(shape -> shape.javaClass() == fact.getClass());
  }

  public Optional<Shape> earlierCase() {
    return earlierCase;
  }

  public Shape precedent() {
    return precedent;
  }

  public Shape problem() {
    return problem;
  }

  public Shape solution() {
    return solution;
  }

  public Shape storedCase() {
    return storedCase;
  }

  /** The DRL that declares the types. Only checked identifiers reach it, never a user's text. */
  static String declarations(Vocabulary vocabulary, List<ReferenceTable> tables) {
    String imports =
        Stream.concat(
                Stream.of(Action.class, Finding.class, Change.class)
                    .flatMap(kind -> Stream.of(kind.getPermittedSubclasses())),
                Stream.of(
                    Assessment.class,
                    Confirmed.class,
                    DecisionDate.class,
                    DmnDecision.class,
                    MonitorAlarm.class,
                    SpotCheck.class,
                    KnowledgeAge.class,
                    Thresholds.class,
                    Upkeep.class,
                    List.class,
                    ArrayList.class,
                    Map.class,
                    LocalDate.class,
                    LocalTime.class,
                    LocalDateTime.class))
            .map(type -> "import " + type.getCanonicalName() + ";\n")
            .collect(joining());
    return """
    package %s;
    %s
    import static %s.percent;
    import static %3$s.rounded;
    declare entry-point nested end
    declare Problem
    %send
    declare Solution
    %send
    declare Precedent
      id : String
      rank : int
      similarity : double
      binding : List
      problem : Problem
      solution : Solution
    end
    declare StoredCase
      id : String
      standsFor : int
      regions : int
      constraints : List
      problem : Problem
      solution : Solution
    end
    """
            .formatted(
                PACKAGE,
                imports,
                Numbers.class.getName(),
                fields(vocabulary.problem()),
                fields(vocabulary.solution()))
        + (FactCatalog.hasItems(vocabulary) ? ItemEdits.NAMES : List.of())
            .stream()
                .map(name -> "import static %s.%s;\n".formatted(ItemEdits.class.getName(), name))
                .collect(joining())
        + SubjectHistory.declaration(vocabulary)
        + (tables.isEmpty()
            ? ""
            : "global %s %s;\n".formatted(TableLookups.class.getName(), TableLookups.GLOBAL))
        + tables.stream()
            .map(table -> "declare %s\n%send\n".formatted(table.name(), fields(table.columns())))
            .collect(joining());
  }

  private static String fields(List<Attribute> attributes) {
    // Without "= null" Drools starts a Double at 0, and an unknown age would match age < 60.
    // Without the semicolon it would read on into a next name such as "matches".
    return attributes.stream()
        .map(
            attribute ->
                "  %s : %s = null;\n"
                    .formatted(
                        attribute.name(),
                        Kind.of(attribute.type()).appearance().javaType().getCanonicalName()))
        .collect(joining());
  }

  /** One generated type. */
  public static final class Shape {
    private final FactType type;
    private final Map<String, FactField> fields = new LinkedHashMap<>();

    /** For each set and list of a solution, whether its items are from a closed list. */
    private final Map<String, Boolean> closed = new HashMap<>(0);

    /** Takes every field; a very wide type has none. The plain one interprets each "= null". */
    private final Optional<Constructor<?>> full;

    Shape(FactType type) {
      this.type = type;
      type.getFields().forEach(field -> fields.put(field.getName(), field));
      full =
          Stream.of(type.getFactClass().getConstructors())
              .filter(each -> each.getParameterCount() == fields.size())
              .findAny();
    }

    public Class<?> javaClass() {
      return type.getFactClass();
    }

    /** A fact with these values; a region, like an unknown value, is null. */
    public Object of(Values values) {
      return with(
          name -> {
            Object plain = asField(name, values.get(name));
            // A review may finish under a version that gave the attribute another type.
            return requireNonNull(fields.get(name)).getType().isInstance(plain) ? plain : null;
          });
    }

    /** A value as a field holds it. A list is a copy, which a rule may edit. */
    public @Nullable Object asField(String name, Value value) {
      Class<?> field = requireNonNull(fields.get(name)).getType();
      Object plain = value.plain();
      if (plain instanceof String iso && field != String.class) {
        return field == LocalDate.class
            ? LocalDate.parse(iso)
            : field == LocalTime.class
                ? LocalTime.parse(iso)
                : field == LocalDateTime.class ? LocalDateTime.parse(iso) : null;
      }
      if (value instanceof Value.Items all && closed.containsKey(name)) {
        return new ItemList(all.items(), closed.get(name));
      }
      return plain instanceof List<?> items ? new ArrayList<>(items) : plain;
    }

    public Object with(Function<String, @Nullable Object> values) {
      try {
        if (full.isPresent()) {
          return full.get().newInstance(fields.keySet().stream().map(values).toArray());
        }
        Object fact = type.newInstance();
        fields.forEach((name, field) -> field.set(fact, values.apply(name)));
        return fact;
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }

    public @Nullable Object get(Object fact, String name) {
      return requireNonNull(fields.get(name)).get(fact);
    }

    /** The values of a fact's fields, with a copy of each list. */
    public Map<String, @Nullable Object> values(Object fact) {
      Map<String, @Nullable Object> values = new HashMap<>();
      fields.forEach(
          (name, field) ->
              values.put(
                  name,
                  field.get(fact) instanceof Collection<?> items
                      ? new ArrayList<>(items)
                      : field.get(fact)));
      return values;
    }

    public void set(Object fact, String name, @Nullable Object value) {
      requireNonNull(fields.get(name)).set(fact, value);
    }
  }
}
