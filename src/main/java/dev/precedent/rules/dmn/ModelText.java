package dev.precedent.rules.dmn;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.CodeOutline;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a DMN file says, read with its lines: its decisions, what they name, and what they give. */
final class ModelText {
  /** The outputs that insert the action of their name. */
  static final List<String> ACTIONS = List.of("review", "abstain", "ask");

  final String path;
  final String xml;
  final Element root;
  final Vocabulary vocabulary;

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

  /** The decisions that one requires. */
  List<Element> required(Element decision) {
    return decisions().stream()
        .filter(
            other ->
                decision
                    .tree()
                    .anyMatch(
                        each ->
                            each.tag().equals("requiredDecision")
                                && each.get("href").endsWith("#" + other.get("id"))))
        .toList();
  }

  /**
   * Some decisions, each after those that it requires, and after those of them that set what it
   * reads.
   */
  List<Element> inOrder(List<Element> wanted) {
    Set<Element> all = new LinkedHashSet<>();
    Set<Element> begun = new HashSet<>();
    wanted.forEach(each -> follow(each, this::required, begun, all));
    Set<Element> ordered = new LinkedHashSet<>();
    begun.clear();
    all.forEach(
        each ->
            follow(
                each,
                later ->
                    Stream.concat(
                            required(later).stream(),
                            all.stream()
                                .filter(
                                    earlier ->
                                        feeds(earlier, later)
                                            && !feeds(later, earlier)
                                            && !required(earlier).contains(later)))
                        .toList(),
                begun,
                ordered));
    return List.copyOf(ordered);
  }

  /**
   * By each name under which a decision can read one that it requires, that one. An attribute is
   * read as itself.
   */
  Map<String, Element> aliases(Element decision) {
    Map<String, Element> aliases = new LinkedHashMap<>();
    for (Element other : required(decision)) {
      Stream.of(
              Stream.of(other.get("id"), other.get("name")),
              other.all("variable").stream().map(each -> each.get("name")),
              other.first("decisionTable").stream()
                  .flatMap(table -> table.all("output").stream())
                  .map(ModelText::nameOf))
          .flatMap(each -> each)
          .filter(
              name ->
                  !name.isEmpty()
                      && names(decision, name)
                      && !(outputs(other).contains(name) && vocabulary.find(name).isPresent()))
          .forEach(name -> aliases.put(name, other));
    }
    return aliases;
  }

  private boolean feeds(Element earlier, Element later) {
    return outputs(earlier).stream()
        .flatMap(output -> vocabulary.find(output).stream())
        .map(Attribute::name)
        .anyMatch(
            name ->
                Stream.of(name, "solution." + name, "problem." + name)
                    .anyMatch(each -> names(later, each)));
  }

  private static void follow(
      Element decision,
      Function<Element, List<Element>> first,
      Set<Element> begun,
      Set<Element> order) {
    if (begun.add(decision)) {
      first.apply(decision).forEach(each -> follow(each, first, begun, order));
      order.add(decision);
    }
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

  private static String nameOf(Element output) {
    return output.get("name").isEmpty() ? output.get("label") : output.get("name");
  }
}
