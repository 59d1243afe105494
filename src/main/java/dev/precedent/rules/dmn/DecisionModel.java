package dev.precedent.rules.dmn;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.Constants;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.DmnDecision;
import dev.precedent.rules.reference.ReferenceTable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kie.dmn.api.core.DMNContext;
import org.kie.dmn.api.core.DMNMessage;
import org.kie.dmn.api.core.DMNModel;
import org.kie.dmn.api.core.DMNResult;
import org.kie.dmn.api.core.DMNRuntime;
import org.kie.dmn.api.core.event.AfterEvaluateDecisionEvent;
import org.kie.dmn.api.core.event.AfterEvaluateDecisionTableEvent;
import org.kie.dmn.api.core.event.DMNRuntimeEventListener;
import org.kie.dmn.core.internal.utils.DMNRuntimeBuilder;

/** One DMN file, compiled. Many threads may share it. */
public final class DecisionModel {
  /** The inputs that are no attribute, constant or table. */
  private static final List<String> GIVEN =
      List.of("problem", "solution", "decisionDate", "confidence", "coverage", "novelty");

  private final ModelText text;
  private final Vocabulary vocabulary;
  private final Map<String, Object> constants = new HashMap<>();
  private final DMNModel model;
  private final Map<String, List<String>> outputs = new HashMap<>();

  /** By a decision's id, the names under which it reads others. */
  private final Map<String, Map<String, Element>> aliases = new HashMap<>();

  /** The engine tells its listeners alone which decisions it has made, and from which rows. */
  private static final class Engine implements DMNRuntimeEventListener {
    static final ThreadLocal<Map<String, List<Integer>>> ROWS = new ThreadLocal<>();
    static final DMNRuntime RUNTIME =
        DMNRuntimeBuilder.fromDefaults()
            .buildConfiguration()
            .fromResources(List.of())
            .getOrElseThrow(IllegalStateException::new);

    static {
      RUNTIME.addListener(new Engine());
    }

    @Override
    public void afterEvaluateDecisionTable(AfterEvaluateDecisionTableEvent event) {
      ROWS.get().put("", event.getSelected().isEmpty() ? event.getMatches() : event.getSelected());
    }

    @Override
    public void afterEvaluateDecision(AfterEvaluateDecisionEvent event) {
      ROWS.get()
          .putIfAbsent(
              event.getDecision().getId(), requireNonNullElse(ROWS.get().remove(""), List.of()));
    }
  }

  /**
   * Compiles a file.
   *
   * @throws RuleException if the engine refuses it
   */
  DecisionModel(Knowledge knowledge, ModelText text, List<ReferenceTable> tables) {
    this.text = text;
    vocabulary = knowledge.authored().vocabulary();
    constants.putAll(knowledge.authored().rules().constants());
    tables.stream()
        .filter(table -> ModelText.names(text.root, table.name()))
        .forEach(table -> constants.put(table.name(), rows(table)));
    List<String> readable =
        Stream.of(vocabulary.names(), GIVEN, constants.keySet())
            .flatMap(Collection::stream)
            .distinct()
            .sorted()
            .toList();
    model =
        new ModelCompiler(
                text,
                readable,
                name ->
                    readable.contains(name)
                        || vocabulary.find(name).isPresent()
                        || GIVEN.contains(Spelling.fold(name)))
            .compile();
    for (Element decision : text.decisions()) {
      aliases.put(decision.get("id"), text.aliases(decision));
      outputs.put(decision.get("id"), text.outputs(decision));
    }
  }

  /** Makes some decisions in turn. Each is a firing of a group. */
  void decide(List<Element> decisions, String group, Facts facts) {
    Map<String, @Nullable Object> made = new HashMap<>();
    for (Element decision : decisions) {
      String id = decision.get("id");
      DMNContext context = Engine.RUNTIME.newContext();
      Map<String, @Nullable Object> given = facts.asInputs();
      model
          .getInputs()
          .forEach(input -> context.set(input.getName(), valueOf(input.getName(), given)));
      requireNonNull(aliases.get(id))
          .forEach(
              (name, other) -> {
                Object value = made.get(other.get("id"));
                context.set(
                    name, ModelText.parts(other).contains(name) ? partOf(value, name) : value);
              });
      Map<String, List<Integer>> rows = new HashMap<>();
      made.put(id, evaluate(id, context, rows));
      apply(decision, plain(made.get(id)), rows.getOrDefault(id, List.of()), group, facts);
    }
  }

  private @Nullable Object evaluate(
      String id, DMNContext context, Map<String, List<Integer>> rows) {
    Engine.ROWS.set(rows);
    DMNResult result;
    try {
      result = Engine.RUNTIME.evaluateById(model, context, id);
    } finally {
      Engine.ROWS.remove();
    }
    for (DMNMessage message : result.getMessages(DMNMessage.Severity.ERROR)) {
      String why = ModelCompiler.plain(message);
      // With an unknown value, a comparison or a sum is null, as in a rule's condition it is false.
      if (message.getFeelEvent() == null || !why.matches("(?is).*\\bnull\\b.*")) {
        throw new RuleException(
            text.fault(text.placeOf(message.getSourceId(), why), "the decision failed: " + why));
      }
    }
    return result.getDecisionResultById(id).getResult();
  }

  private void apply(
      Element decision, @Nullable Object value, List<Integer> rows, String group, Facts facts) {
    String name = decision.get("name");
    String from =
        decision.first("decisionTable").isEmpty()
            ? ""
            : rows.isEmpty()
                ? ", since no row matches"
                : (rows.size() == 1 ? ", by row " : ", by rows ")
                    + rows.stream().map(String::valueOf).collect(joining(", "));
    try {
      facts.act(
          name,
          text.path,
          group,
          actions -> {
            actions.add("Decided " + (value == null ? "nothing" : Constants.spelt(value)) + from);
            facts.inserted(new DmnDecision(name, value), name, group);
            boolean whole = ModelText.parts(decision).isEmpty();
            for (String output : requireNonNull(outputs.get(decision.get("id")))) {
              effect(output, whole ? value : partOf(value, output), name, facts)
                  .forEach(action -> facts.inserted(action, name, group).ifPresent(actions::add));
            }
          });
    } catch (InputException e) {
      throw new RuleException(
          text.fault(decision, "decision " + Spelling.quote(name) + " " + e.getMessage()));
    }
  }

  /** Sets an attribute, or gives the actions to insert. Null does neither. */
  private List<Action> effect(String output, @Nullable Object value, String decision, Facts facts) {
    Optional<Attribute> attribute = vocabulary.find(output);
    if (value != null && attribute.isPresent()) {
      facts.set(attribute.get(), value);
    }
    return attribute.isPresent() || !ModelText.ACTIONS.contains(Spelling.fold(output))
        ? List.of()
        : (value instanceof List<?> items ? items.stream() : Stream.ofNullable(value))
            .filter(each -> each != null && !each.equals(false) && !each.equals(""))
            .map(each -> each.equals(true) ? decision : each.toString())
            .<Action>map(
                reason ->
                    switch (Spelling.fold(output)) {
                      case "review" -> new Action.Review(reason);
                      case "abstain" -> new Action.Abstain(reason);
                      default -> new Action.Ask(reason);
                    })
            .toList();
  }

  private static @Nullable Object partOf(@Nullable Object value, String output) {
    if (value instanceof List<?> hits) {
      return hits.isEmpty()
          ? null
          : hits.stream().map(hit -> partOf(hit, output)).filter(Objects::nonNull).toList();
    }
    return value instanceof Map<?, ?> parts ? parts.get(output) : null;
  }

  private @Nullable Object valueOf(String input, Map<String, @Nullable Object> given) {
    Attribute attribute = vocabulary.find(input).orElse(null);
    if (attribute != null) {
      return partOf(
          given.get(vocabulary.inSolution(attribute) ? "solution" : "problem"), attribute.name());
    }
    return constants.containsKey(input)
        ? constants.get(input)
        : given.getOrDefault(input, given.get(Spelling.fold(input)));
  }

  /** With the numbers of a rule in place of FEEL's. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream()
          .map(DecisionModel::plain)
          .collect(Collectors.toCollection(ArrayList::new));
    } else if (value instanceof Map<?, ?> parts) {
      Map<String, @Nullable Object> plain = new TreeMap<>();
      parts.forEach((name, part) -> plain.put(String.valueOf(name), plain(part)));
      return plain;
    }
    return value instanceof Number number ? (Object) number.doubleValue() : value;
  }

  private static List<Map<String, @Nullable Object>> rows(ReferenceTable table) {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    for (Values values : table.rows()) {
      Map<String, @Nullable Object> row = new HashMap<>();
      for (Attribute column : table.columns()) {
        Object plain = values.get(column.name()).plain();
        boolean day = Kind.of(column.type()).appearance().javaType() == LocalDate.class;
        row.put(column.name(), day && plain != null ? LocalDate.parse(plain.toString()) : plain);
      }
      rows.add(row);
    }
    return rows;
  }
}
