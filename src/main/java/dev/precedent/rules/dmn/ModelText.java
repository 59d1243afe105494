package dev.precedent.rules.dmn;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.CodeOutline;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a DMN file says, read with its lines: its decisions, what they name, and what they give. */
final class ModelText {
  /** The outputs that insert the action of their name. */
  static final List<String> ACTIONS = List.of("review", "abstain", "ask");

  private static final Pattern MEMBER = Pattern.compile("\\b(problem|solution)\\.([\\p{L}\\d_]+)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"\\\\]*)\"");

  final String path;
  final String xml;
  final Element root;
  private final Vocabulary vocabulary;

  ModelText(Knowledge knowledge, String path) {
    this.path = path;
    xml = knowledge.text(path);
    root = Element.parse(path, xml);
    vocabulary = knowledge.authored().vocabulary();
    if (!root.tag().equals("definitions") || decisions().isEmpty()) {
      throw new RuleException(fault(root, "the file holds no DMN decision."));
    }
  }

  List<Element> decisions() {
    return root.all("decision");
  }

  /** All the FEEL within an element. */
  static String code(Element part) {
    return part.tree()
        .filter(each -> each.tag().equals("text"))
        .map(Element::content)
        .collect(joining(" ;; "));
  }

  static boolean names(Element part, String name) {
    return Pattern.compile(
            "(?<![\\p{L}\\d_.])" + Pattern.quote(name) + "(?![\\p{L}\\d_]|\\s*\\(| and time)")
        .matcher(CodeOutline.mask(code(part)))
        .find();
  }

  boolean isRequired(Element decision) {
    return root.tree()
        .anyMatch(
            each ->
                each.tag().equals("requiredDecision")
                    && each.get("href").endsWith("#" + decision.get("id")));
  }

  /** The names of a decision's parts, if its value has several; else none. */
  static List<String> parts(Element decision) {
    List<Element> outputs =
        decision.first("decisionTable").map(table -> table.all("output")).orElse(List.of());
    return outputs.size() > 1
        ? outputs.stream().map(ModelText::nameOf).toList()
        : decision
            .first("context")
            .filter(
                context ->
                    context.all("contextEntry").stream()
                        .allMatch(entry -> entry.first("variable").isPresent()))
            .map(
                context ->
                    context.all("contextEntry").stream()
                        .map(entry -> entry.first("variable").orElseThrow().get("name"))
                        .toList())
            .orElse(List.of());
  }

  /** The attribute or the action that a whole decision stands for, or else its own name. */
  String target(Element decision) {
    return Stream.concat(
            decision.first("decisionTable").stream()
                .flatMap(table -> table.all("output").stream())
                .map(ModelText::nameOf),
            Stream.concat(decision.all("variable").stream(), Stream.of(decision))
                .map(each -> each.get("name")))
        .filter(name -> parts(decision).isEmpty() && isEffect(name))
        .findFirst()
        .orElse(decision.get("name"));
  }

  /** The names of all that a decision gives. */
  List<String> outputs(Element decision) {
    return parts(decision).isEmpty() ? List.of(target(decision)) : parts(decision);
  }

  boolean isEffect(String output) {
    return vocabulary.find(output).isPresent() || ACTIONS.contains(Spelling.fold(output));
  }

  /** One of several outputs that would do nothing for a slip in its name. */
  Optional<Fault> misnamed(Element decision) {
    List<String> effects = Stream.concat(vocabulary.names().stream(), ACTIONS.stream()).toList();
    return parts(decision).stream()
        .filter(
            part ->
                !isEffect(part)
                    && !isRequired(decision)
                    && !names(decision, part)
                    && !Spelling.near(part, effects).isEmpty())
        .findFirst()
        .map(
            part ->
                fault(
                    decision,
                    "the output "
                        + Spelling.quote(part)
                        + " sets nothing."
                        + Spelling.suggest(part, effects)));
  }

  /**
   * The element that a message of the engine is about: by its id, or else by the row and the
   * decision that it names.
   */
  Element placeOf(@Nullable String id, String message) {
    Element decision =
        decisions().stream()
            .filter(
                each ->
                    Stream.of("id", "name")
                        .anyMatch(key -> message.contains("'" + each.get(key) + "'")))
            .findFirst()
            .orElse(decisions().get(0));
    List<Element> rows = decision.tree().filter(each -> each.tag().equals("rule")).toList();
    return root.tree()
        .filter(each -> each.get("id").equals(id))
        .findFirst()
        .or(
            () ->
                Pattern.compile("(?:rule #|row )(\\d{1,6})")
                    .matcher(message)
                    .results()
                    .map(found -> Integer.parseInt(found.group(1)) - 1)
                    .filter(row -> row >= 0 && row < rows.size())
                    .map(rows::get)
                    .findFirst())
        .orElse(decision);
  }

  Fault fault(Element place, String message) {
    return Fault.in(path, xml, place.line(), message);
  }

  /** Finds what the engine would take in silence, and answer with null. */
  void check(FaultCollector mistakes) {
    root.all("import")
        .forEach(
            each ->
                mistakes.add(
                    fault(each, "a model cannot import another. Put both into one file.")));
    root.tree()
        .forEach(
            each -> {
              if (!each.get("expressionLanguage").matches("(?i)|.*feel.*")) {
                mistakes.add(
                    fault(
                        each,
                        "only FEEL is run. Take expressionLanguage off, and write this in FEEL."));
              } else if (each.tag().equals("decisionTable")) {
                values(each, mistakes);
              } else if (each.tag().equals("text")) {
                members(each, mistakes);
              }
            });
  }

  private void members(Element text, FaultCollector mistakes) {
    String code = CodeOutline.mask(text.content());
    MEMBER
        .matcher(code)
        .results()
        .forEach(
            found -> {
              List<String> names =
                  (found.group(1).equals("problem") ? vocabulary.problem() : vocabulary.solution())
                      .stream().map(Attribute::name).toList();
              if (!names.contains(found.group(2))) {
                mistakes.add(
                    fault(
                        text,
                        "the %s has no attribute %s.%s"
                            .formatted(
                                found.group(1),
                                Spelling.quote(found.group(2)),
                                Spelling.suggest(found.group(2), names))));
              }
            });
    if (code.matches("(?s).*\\b(today|now)\\s*\\(.*")) {
      mistakes.warn(
          fault(
              text,
              "this gives another value at each run, so a replay may differ. For the day, read"
                  + " decisionDate."));
    }
  }

  private void values(Element table, FaultCollector mistakes) {
    List<String> inputs =
        table.all("input").stream()
            .map(input -> input.first("inputExpression").map(ModelText::code).orElse(""))
            .toList();
    Element decision =
        decisions().stream()
            .filter(each -> each.children().contains(table))
            .findFirst()
            .orElse(table);
    List<String> outputs = decision.children().contains(table) ? outputs(decision) : List.of();
    for (Element row : table.all("rule")) {
      values(inputs, row.all("inputEntry"), mistakes);
      values(outputs, row.all("outputEntry"), mistakes);
    }
  }

  private void values(List<String> columns, List<Element> cells, FaultCollector mistakes) {
    for (int i = 0; i < Math.min(columns.size(), cells.size()); i++) {
      Element cell = cells.get(i);
      Attribute attribute =
          vocabulary.find(columns.get(i).replaceFirst("^(problem|solution)\\.", "")).orElse(null);
      if (attribute == null
          || !code(cell).matches("(not\\s*\\()?(\\s*(\"[^\"]*\"|[\\d.]+)\\s*,?)+\\)?")) {
        continue;
      }
      List<String> listed =
          attribute.type().takesAnyText() ? List.of() : vocabulary.listed(attribute.name());
      List<String> texts =
          QUOTED.matcher(code(cell)).results().map(found -> found.group(1)).toList();
      if (attribute.isNumber() ? !texts.isEmpty() : texts.isEmpty() && !listed.isEmpty()) {
        mistakes.add(
            fault(
                cell,
                attribute.name()
                    + (attribute.isNumber()
                        ? " is a number. Take the quotes off."
                        : " is a text. Put its value in quotes.")));
      }
      texts.stream()
          .filter(text -> !listed.isEmpty() && !listed.contains(text))
          .forEach(
              text ->
                  mistakes.add(
                      fault(
                          cell,
                          "%s is no value of %s.%s"
                              .formatted(
                                  Spelling.quote(text),
                                  attribute.name(),
                                  Spelling.suggest(text, listed)))));
    }
  }

  private static String nameOf(Element output) {
    return output.get("name").isEmpty() ? output.get("label") : output.get("name");
  }
}
