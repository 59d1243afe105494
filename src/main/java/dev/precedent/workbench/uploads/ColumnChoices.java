package dev.precedent.workbench.uploads;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static java.util.stream.Collectors.joining;

import dev.precedent.InitResult;
import dev.precedent.Internals;
import dev.precedent.Upload;
import dev.precedent.formats.Columns;
import dev.precedent.formats.NumberedColumnSheet;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.SplitColumnSheet;
import dev.precedent.inference.Doubt;
import dev.precedent.inference.InitOptions;
import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.model.InputException;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Shows how each column of a spreadsheet is read, and takes what the user changes about that. */
record ColumnChoices(PageRequest request, List<String> header) {
  private static final String TYPE = "type:";
  private static final String DETAIL = "detail:";
  private static final String ATTRIBUTE = "attribute:";
  private static final String UNIT = "unit:";
  private static final int VALUES = 3;

  /** For a new domain: the options with each type that was chosen. */
  InitOptions typed(InitOptions options) {
    InitOptions told = options;
    for (String column : header) {
      String detail = request.get(DETAIL + column).strip();
      String type = request.get(TYPE + column);
      if (!(type + detail).isEmpty() && !options.read().skips(column)) {
        told =
            told.withType(
                column,
                detail.isEmpty()
                    ? type
                    : (type.isEmpty() ? "number" : type.split(":", -1)[0]) + ":" + detail);
      }
    }
    return told;
  }

  /** The same columns with what they would become, if the file can be read at all. */
  DomContent types(Optional<InitResult> result) {
    return each(
        Widgets.grid(
            List.of("Column", "Read as", "Use", "Change the type", "Unit, or values in order"),
            header.stream()
                .map(
                    column -> {
                      List<InitResult.Column> made =
                          result.stream()
                              .flatMap(each -> each.attributes().stream())
                              .filter(each -> isFrom(each.column(), column))
                              .toList();
                      Optional<Doubt> doubt =
                          result.stream()
                              .flatMap(each -> each.doubts().stream())
                              .filter(each -> each.column().equals(column))
                              .findFirst();
                      return tr(
                          Widgets.rowHeading(text(column)),
                          td(
                              each(made, each -> p(each.type() + ": " + each.values())),
                              doubt
                                  .map(each -> Widgets.warnings(List.of(each.message())))
                                  .orElse(each())),
                          td(
                              made.stream()
                                  .map(ColumnChoices::use)
                                  .distinct()
                                  .collect(joining(", "))),
                          td(list(TYPE, column, choices(column, doubt), "Type of ")),
                          td(field(DETAIL, column, "Unit or order of ")));
                    })));
  }

  /** For a domain that exists: by header, the one that it is to be read as. */
  Map<String, String> renamed() {
    Map<String, String> renamed = new HashMap<>();
    for (String column : header) {
      String attribute = request.get(ATTRIBUTE + column);
      String unit = request.get(UNIT + column).strip();
      if (!(attribute + unit).isEmpty() && !request.all("skip").contains(column)) {
        renamed.put(
            column,
            (attribute.isEmpty() ? UnitHeader.of(column).name() : attribute)
                + (unit.isEmpty() ? "" : " [" + unit + "]"));
      }
    }
    return renamed;
  }

  /** Each column with the attribute that it gives, and its first values as they would be stored. */
  DomContent attributes(ReadOptions options) {
    List<Upload.Reading> readings = readings(options);
    Vocabulary vocabulary = request.reasoner().domain().vocabulary();
    Map<String, String> attributes = Widgets.choices("", "As it is headed");
    Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
        .forEach(each -> attributes.put(each.name(), each.title()));
    attributes.putIfAbsent(Internals.domain(request.reasoner()).files().id(), "The case's id");
    attributes.putIfAbsent(Columns.EXPLANATION, "The case's notes");
    return Widgets.card(
        "How each column is read",
        Widgets.grid(
            List.of("Column", "Read as", "First values", "Change the attribute", "The file's unit"),
            header.stream()
                .map(
                    column -> {
                      List<Upload.Reading> own =
                          readings.stream()
                              .filter(each -> isFrom(each.header(), options.renamed(column)))
                              .toList();
                      boolean plain =
                          SplitColumnSheet.stem(column).equals(column)
                              && !column.contains(NumberedColumnSheet.NUMBER);
                      return tr(
                          Widgets.rowHeading(text(column)),
                          td(each(own, each -> p(each.meaning()))),
                          td(
                              each(
                                  own,
                                  each ->
                                      p(
                                          each.values().stream()
                                              .map(value -> StringUtils.abbreviate(value, 60))
                                              .collect(joining(" · "))))),
                          td(iff(plain, list(ATTRIBUTE, column, attributes, "Attribute of "))),
                          td(iff(plain, field(UNIT, column, "Unit of "))));
                    })));
  }

  static String use(InitResult.Column column) {
    return column.solution()
        ? "The answer"
        : column.leftOut().isEmpty() ? "Compared" : "Not compared: " + column.leftOut();
  }

  private List<Upload.Reading> readings(ReadOptions options) {
    try {
      return request.upload().readings(request.reasoner(), options, VALUES);
    } catch (InputException shownWithTheImportsFaults) {
      return List.of();
    }
  }

  private Map<String, String> choices(String column, Optional<Doubt> doubt) {
    Map<String, String> choices = Widgets.choices("", "As found");
    doubt.ifPresent(
        each ->
            each.choices()
                .forEach(
                    choice -> choices.put(choice.type(), Names.capitalized(choice.meaning()))));
    Stream.concat(ColumnReaders.TYPES.stream(), Stream.of(request.get(TYPE + column)))
        .forEach(type -> choices.putIfAbsent(type, Names.capitalized(type)));
    return choices;
  }

  /** By its id a control keeps the focus when the preview is drawn anew. */
  private DomContent list(String key, String column, Map<String, String> choices, String title) {
    return Widgets.choice(key + column, choices, request.get(key + column))
        .withId(id(key, column))
        .attr("aria-label", title + column);
  }

  private DomContent field(String key, String column, String title) {
    return input()
        .withType("text")
        .withName(key + column)
        .withValue(request.get(key + column))
        .withId(id(key, column))
        .attr("aria-label", title + column);
  }

  private String id(String key, String column) {
    return key.replace(':', '-') + header.indexOf(column);
  }

  private static boolean isFrom(String made, String column) {
    return made.equals(column) || SplitColumnSheet.stem(made).equals(column);
  }
}
