package dev.precedent.workbench.uploads;

import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static java.util.stream.Collectors.joining;

import dev.precedent.InitResult;
import dev.precedent.Service;
import dev.precedent.Upload;
import dev.precedent.formats.Columns;
import dev.precedent.inference.Doubt;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Starts a domain from a spreadsheet, as {@code init} does, and serves it. */
public final class NewDomainScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /new", Role.ADMIN, NewDomainScreen::page),
          new Screen("POST /new/preview", Role.ADMIN, NewDomainScreen::preview),
          new Screen("POST /new", Role.ADMIN, NewDomainScreen::begin));

  private static final String READINGS = "How each column is read";

  private NewDomainScreen() {}

  private static Reply page(PageRequest request) {
    return Frame.page(
        request,
        Frame.Tab.CASES,
        "Start a new domain",
        Widgets.heading(
            "Start a new domain",
            "From a spreadsheet of past cases: a row for each, and a column for what turned out to"
                + " hold."),
        UploadView.picker(
            request.to("new/preview"),
            Widgets.tick(
                "Import the good rows, and list the others", "skipBadRows", "yes", false)));
  }

  private static Reply preview(PageRequest request) {
    Upload.Glimpse glimpse = UploadView.glimpse(request, Optional.empty());
    List<String> header = glimpse.header();
    Map<String, String> columns = new LinkedHashMap<>();
    header.forEach(column -> columns.put(column, column));
    // A header has a sign in front, so that none can be taken for the first two choices.
    Map<String, String> subjects = Widgets.choices("", "Find it", "-", "None");
    header.forEach(column -> subjects.put("+" + column, column));
    Map<String, String> ids = Widgets.choices("", "Find it");
    ids.putAll(columns);
    String solution = solution(request, header);
    String name =
        request.get("name").isBlank()
            ? request
                .upload()
                .name()
                .replaceFirst("\\.[^.]*$", "")
                .replaceAll("[^\\w-]+", "-")
                .replaceFirst("^[^a-zA-Z]+", "")
                .replaceFirst("(?<=^.{40}).+", "")
                .toLowerCase(Locale.ROOT)
            : request.get("name");
    return Widgets.reply(
        UploadView.rows(request, glimpse),
        readings(request, glimpse),
        Widgets.card(
            "The domain",
            Widgets.box(
                "fields settled",
                Widgets.labelled("Name", input().withType("text").withName("name").withValue(name)),
                Widgets.labelled(
                    "The column to answer", Widgets.choice("solution", columns, solution)),
                Widgets.labelled(
                    "The column that names the patient or machine",
                    Widgets.choice("subject", subjects, request.get("subject"))),
                Widgets.labelled(
                    "The column that names each case",
                    Widgets.choice("id", ids, request.get("id"))),
                Widgets.labelled(
                    "A further text that means unknown",
                    input()
                        .withType("text")
                        .withName("unknown")
                        .withValue(request.get("unknown"))
                        .withPlaceholder("Besides empty, ?, NA and N/A"))),
            Widgets.note(
                "Leave out any column that is known only once the answer is, such as the"
                    + " treatment."),
            Widgets.action("Create the domain", request.to("new"), "begun").withClass("primary"),
            Widgets.output("begun")));
  }

  private static String solution(PageRequest request, List<String> header) {
    return header.contains(request.get("solution"))
        ? request.get("solution")
        : header.stream()
            .filter(column -> !Columns.isAboutTheCase(column))
            .reduce(header.get(0), (first, second) -> second);
  }

  private static DomContent readings(PageRequest request, Upload.Glimpse glimpse) {
    ColumnChoices choices = new ColumnChoices(request, glimpse.header());
    try {
      InitResult result = request.upload().previewInit(file -> options(request, glimpse, file));
      return Widgets.card(
          READINGS,
          choices.types(Optional.of(result)),
          notes(result, doubt -> !glimpse.header().contains(doubt.column())));
    } catch (InputException e) {
      return Widgets.card(READINGS, UploadView.faults(e), choices.types(Optional.empty()));
    }
  }

  private static DomContent notes(InitResult result, Predicate<Doubt> shown) {
    return Widgets.warnings(
        ValueLabels.plain(
            Stream.concat(
                    result.doubts().stream()
                        .filter(shown)
                        .map(doubt -> doubt.column() + ": " + doubt.message()),
                    result.notes().stream())
                .collect(joining("\n"))));
  }

  private static InitOptions options(PageRequest request, Upload.Glimpse glimpse, Path file) {
    InitOptions options =
        InitOptions.of(file, solution(request, glimpse.header()))
            .reading(UploadView.reading(request, UploadView.skipped(request, glimpse), Map.of()))
            .withUnknown(
                Stream.concat(
                        FileSettings.DEFAULT.unknown().stream(), Stream.of(request.get("unknown")))
                    .toArray(String[]::new));
    options = request.get("skipBadRows").isEmpty() ? options : options.skippingBadRows();
    options =
        glimpse.header().contains(request.get("id")) ? options.withId(request.get("id")) : options;
    return new ColumnChoices(request, glimpse.header())
        .typed(
            request.get("subject").isEmpty()
                ? options
                : options.withSubject(request.get("subject").substring(1)));
  }

  private static Reply begin(PageRequest request) {
    if (request.host().serves(request.get("name").strip())) {
      throw new InputException(
          InputException.Kind.CONFLICT, "a domain of this name is served. Choose another.");
    }
    Service.requireName(request.get("name").strip());
    Upload.Glimpse glimpse = UploadView.glimpse(request, Optional.empty());
    InitResult result;
    try {
      result =
          request
              .service()
              .beginBeside(
                  request.get("name").strip(),
                  request.upload(),
                  file -> options(request, glimpse, file),
                  request.session());
    } catch (InputException e) {
      return Widgets.reply(UploadView.faults(e));
    }
    request.host().serveBegun(request.service());
    String name = request.get("name").strip();
    return Widgets.reply(
        Widgets.success(
            p(
                "The domain "
                    + name
                    + " has "
                    + Spelling.count(result.cases(), "case")
                    + ", and your token is valid there."),
            p(Widgets.linkButton("Diagnose with it", PageRequest.home(name)))),
        notes(result, doubt -> true),
        Widgets.grid(
            List.of("Column", "Type", "Values", "Use"),
            result.attributes().stream()
                .map(
                    each ->
                        tr(
                            Widgets.rowHeading(text(each.column())),
                            td(each.type()),
                            td(each.values()),
                            td(ColumnChoices.use(each))))));
  }
}
