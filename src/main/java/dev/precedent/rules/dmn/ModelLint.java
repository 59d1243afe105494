package dev.precedent.rules.dmn;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.CodeOutline;
import dev.precedent.rules.reference.ReferenceTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Finds what the engine would take in silence, and answer with null or with the wrong row. */
final class ModelLint {
  private static final Pattern MEMBER = Pattern.compile("\\b(problem|solution)\\.([\\p{L}\\d_]+)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"\\\\]*)\"");
  private static final String TEXTS = "\"[^\"]*\"(?:\\s*,\\s*\"[^\"]*\")*";
  private static final Pattern RANGE =
      Pattern.compile("(-?[\\d.]*\\d)\\s*\\.\\.\\s*(-?\\d[\\d.]*)");

  private final ModelText text;
  private final List<ReferenceTable> tables;
  private final FaultCollector mistakes;

  ModelLint(ModelText text, List<ReferenceTable> tables, FaultCollector mistakes) {
    this.text = text;
    this.tables = tables;
    this.mistakes = mistakes;
  }

  void check() {
    text.root
        .all("import")
        .forEach(each -> refuse(each, "a model cannot import another. Put both into one file."));
    for (Element service : text.root.all("decisionService")) {
      if (text.root
          .tree()
          .anyMatch(
              each ->
                  each.tag().equals("requiredKnowledge")
                      && each.get("href").endsWith("#" + service.get("id")))) {
        refuse(service, "a decision service cannot be invoked. Require its decisions.");
      }
    }
    for (Element each : text.root.tree().toList()) {
      if (!each.get("expressionLanguage").matches("(?i)|.*feel.*")) {
        refuse(each, "only FEEL is run. Take expressionLanguage off, and write this in FEEL.");
      } else if (each.tag().equals("decisionTable")) {
        table(each);
      } else if (each.tag().equals("text")) {
        members(each);
        literals(each);
        tables.forEach(table -> columns(each, table));
      }
    }
  }

  private void members(Element code) {
    String masked = CodeOutline.mask(code.content());
    for (MatchResult found : MEMBER.matcher(masked).results().toList()) {
      List<String> names =
          (found.group(1).equals("problem")
                  ? text.vocabulary.problem()
                  : text.vocabulary.solution())
              .stream().map(Attribute::name).toList();
      if (!names.contains(found.group(2))) {
        refuse(
            code,
            "the %s has no attribute %s.%s"
                .formatted(
                    found.group(1),
                    Spelling.quote(found.group(2)),
                    Spelling.suggest(found.group(2), names)));
      }
    }
    if (masked.matches("(?s).*\\b(today|now)\\s*\\(.*")) {
      mistakes.warn(
          text.fault(
              code,
              "this gives another value at each run, so a replay may differ. For the day, read"
                  + " decisionDate."));
    }
  }

  /** Texts that an attribute is compared with, or joined to. */
  private void literals(Element code) {
    for (String name : text.vocabulary.names().stream().filter(code.content()::contains).toList()) {
      String read =
          "(?<![\\p{L}\\d_.])(?:problem\\.|solution\\.)?"
              + Pattern.quote(name)
              + "(?![\\p{L}\\d_.(])";
      Attribute attribute = text.vocabulary.require(name);
      Pattern.compile(
              "%1$s\\s*(!?=|[<>]=?|in\\s*[(\\[]?)\\s*(%2$s)|list contains\\(\\s*%1$s\\s*,\\s*(%2$s)"
                  .formatted(read, TEXTS))
          .matcher(code.content())
          .results()
          .forEach(
              found ->
                  cell(
                      code,
                      attribute,
                      found.group(3) != null
                          ? found.group(3)
                          : found.group(1).replaceAll("[^<>]", "") + found.group(2)));
      if (Kind.of(attribute.type()).appearance().javaType() != String.class
          && Pattern.compile("\"\\s*\\+\\s*%1$s|%1$s\\s*\\+\\s*\"".formatted(read))
              .matcher(CodeOutline.mask(code.content()))
              .find()) {
        refuse(code, "a text plus %s is null in FEEL. Write string( %1$s ).".formatted(name));
      }
    }
  }

  /** Within a filter on a table, a column hides the attribute of its name. */
  private void columns(Element code, ReferenceTable table) {
    List<String> names = table.columns().stream().map(Attribute::name).toList();
    Matcher filters =
        Pattern.compile(
                "(?<![\\p{L}\\d_.])"
                    + Pattern.quote(table.name())
                    + "\\s*((?:\\[[^\\]]*]\\s*)*)(?:\\.([\\p{L}\\d_]+))?")
            .matcher(CodeOutline.mask(code.content()));
    while (filters.find()) {
      String filter = filters.group(1);
      Stream.concat(
              Pattern.compile("\\bitem\\.([\\p{L}\\d_]+)")
                  .matcher(filter)
                  .results()
                  .map(found -> found.group(1)),
              Stream.ofNullable(filters.group(2)))
          .filter(name -> !names.contains(name))
          .forEach(
              name ->
                  refuse(
                      code,
                      "%s has no column %s.%s"
                          .formatted(
                              table.name(), Spelling.quote(name), Spelling.suggest(name, names))));
      for (String name : names) {
        if (Pattern.compile(
                "(?<![\\p{L}\\d_.])(item\\.)?%1$s\\s*[<>!]?[=<>]\\s*(item\\.)?%1$s(?![\\p{L}\\d_])"
                    .formatted(Pattern.quote(name)))
            .matcher(filter)
            .find()) {
          refuse(
              code,
              "in a filter on %s, %s is the column, so this compares it with itself. Write %s.%2$s for the attribute."
                  .formatted(
                      table.name(),
                      name,
                      text.vocabulary.find(name).filter(text.vocabulary::inSolution).isPresent()
                          ? "solution"
                          : "problem"));
        }
      }
    }
  }

  private void table(Element table) {
    Element decision =
        text.decisions().stream()
            .filter(each -> each.children().contains(table))
            .findFirst()
            .orElse(table);
    List<String> inputs =
        table.all("input").stream()
            .map(input -> input.first("inputExpression").map(ModelText::code).orElse(""))
            .toList();
    List<String> outputs = decision.children().contains(table) ? text.outputs(decision) : List.of();
    Map<String, Element> aliases = text.aliases(decision);
    for (Element row : table.all("rule")) {
      cells(
          inputs.stream()
              .map(
                  name ->
                      aliases.containsKey(name)
                          ? given(name, aliases.get(name))
                          : attributeOf(name))
              .toList(),
          row.all("inputEntry"));
      cells(outputs.stream().map(text.vocabulary::find).toList(), row.all("outputEntry"));
    }
  }

  private Optional<Attribute> attributeOf(String input) {
    return input.equals("decisionDate")
        ? Optional.of(new Attribute(input, new Type.Moment(Moments.Kind.DATE, null)))
        : text.vocabulary.find(input.replaceFirst("^(problem|solution)\\.", ""));
  }

  /** What another decision gives, where that is a table with one of some texts in each row. */
  private static Optional<Attribute> given(String name, Element decision) {
    List<String> cells =
        decision
            .tree()
            .filter(each -> List.of("outputEntry", "defaultOutputEntry").contains(each.tag()))
            .map(ModelText::code)
            .distinct()
            .toList();
    return cells.isEmpty()
            || !ModelText.parts(decision).isEmpty()
            || !cells.stream().allMatch(QUOTED.asMatchPredicate())
        ? Optional.empty()
        : Optional.of(
            new Attribute(
                name,
                new Type.Category(
                    new Symbols(
                        cells.stream().map(cell -> cell.substring(1, cell.length() - 1)).toList()),
                    false)));
  }

  private void cells(List<Optional<Attribute>> columns, List<Element> cells) {
    for (int i = 0; i < Math.min(columns.size(), cells.size()); i++) {
      Element cell = cells.get(i);
      columns.get(i).ifPresent(attribute -> cell(cell, attribute, ModelText.code(cell)));
    }
  }

  /** Only a cell of constants is judged. */
  private void cell(Element place, Attribute attribute, String written) {
    String code =
        attribute.type().name() == TypeName.DATE ? ModelCompiler.asDates(written) : written;
    String bare = QUOTED.matcher(code).replaceAll("\"\"");
    if (bare.replaceAll("\\b(not|list contains|date and time|date|time|null)\\b", "")
        .matches("(?s).*\\p{L}.*|\\s*-?\\s*")) {
      return;
    }
    objection(attribute, bare).ifPresent(why -> refuse(place, attribute.name() + why));
    boolean closed =
        !(attribute.type() instanceof Type.Tags tags ? tags.member() : attribute.type())
            .takesAnyText();
    List<String> listed =
        closed ? attribute.type().listed().map(Symbols::names).orElse(List.of()) : List.of();
    QUOTED
        .matcher(code)
        .results()
        .map(found -> found.group(1))
        .filter(value -> !listed.isEmpty() && !listed.contains(value))
        .forEach(
            value ->
                refuse(
                    place,
                    "%s is no value of %s.%s"
                        .formatted(
                            Spelling.quote(value),
                            attribute.name(),
                            Spelling.suggest(value, listed))));
  }

  private static Optional<String> objection(Attribute attribute, String cell) {
    Type type = attribute.type();
    boolean quoted = cell.contains("\"");
    boolean digits = cell.matches("(?s).*\\d.*");
    String why = "";
    if (attribute.isNumber()) {
      why =
          quoted
              ? " is a number. Take the quotes off."
              : cell.matches(
                      "(?s).*([<>]=?\\s*\\d+,\\d|\\d,0\\d|(?<![\\d.])[1-9]\\d{0,2}\\.000(?!\\d)).*")
                  ? " is a number. Write it with a decimal point, and with no separator of"
                      + " thousands."
                  : cell.matches("\\s*\\d[\\d.]*\\s*-\\s*\\d[\\d.]*\\s*")
                      ? " is compared with a difference here. Write a range as [1..2]."
                      : RANGE
                              .matcher(cell)
                              .results()
                              .anyMatch(
                                  ends ->
                                      NumberUtils.toDouble(ends.group(1))
                                          > NumberUtils.toDouble(ends.group(2)))
                          ? " has a range whose lower end is above its upper end."
                          : "";
    } else if (type instanceof Type.Moment) {
      String form = type.name() == TypeName.DATETIME ? "date and time" : type.keyword();
      String rest = cell.replaceAll("(?<!and )\\b" + form + "\\s*\\([^)]*\\)|@\"\"", "");
      why =
          rest.matches("(?s).*[\"\\d].*")
              ? " is a %s. Write %1$s( \"…\" ), in ISO 8601.".formatted(form)
              : "";
    } else if (type instanceof Type.Bool) {
      why = quoted || digits ? " is true or false. Write that without quotes." : "";
    } else if (type.listed().isPresent() && !type.takesAnyText()) {
      why =
          digits && !quoted
              ? " is a text. Put its value in quotes."
              : cell.matches("(?s).*([<>]|\\.\\.).*")
                  ? " would be compared by the alphabet. List the values that are meant."
                  : "";
    }
    return Optional.of(why).filter(each -> !each.isEmpty());
  }

  private void refuse(Element place, String message) {
    mistakes.add(text.fault(place, message));
  }
}
