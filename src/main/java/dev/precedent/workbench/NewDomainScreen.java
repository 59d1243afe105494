package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.InitResult;
import dev.precedent.Service;
import dev.precedent.Upload;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts a domain from a spreadsheet, as {@code init} does, and serves it. */
final class NewDomainScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /new", Role.ADMIN, NewDomainScreen::page),
          new Screen("POST /new/preview", Role.ADMIN, NewDomainScreen::preview),
          new Screen("POST /new", Role.ADMIN, NewDomainScreen::begin));

  private NewDomainScreen() {}

  private static Reply page(Visit visit) {
    return Frame.page(
        visit,
        Frame.Tab.CASES,
        "Start a new domain",
        Parts.heading(
            "Start a new domain",
            "From a spreadsheet of past cases: a row for each, and a column for what turned out to"
                + " hold."),
        UploadView.picker(visit.to("new/preview")));
  }

  private static Reply preview(Visit visit) {
    Upload.Glimpse glimpse = UploadView.glimpse(visit, Optional.empty());
    List<String> header = glimpse.header();
    Map<String, String> columns = new LinkedHashMap<>();
    header.forEach(column -> columns.put(column, column));
    // A header has a sign in front, so that none can be taken for the first two choices.
    Map<String, String> subjects = Parts.choices("", "Find it", "-", "None");
    header.forEach(column -> subjects.put("+" + column, column));
    String solution =
        header.contains(visit.get("solution"))
            ? visit.get("solution")
            : header.get(header.size() - 1);
    String name =
        visit.get("name").isBlank()
            ? visit
                .upload()
                .name()
                .replaceFirst("\\.[^.]*$", "")
                .replaceAll("[^\\w-]+", "-")
                .toLowerCase(Locale.ROOT)
            : visit.get("name");
    return Parts.reply(
        UploadView.rows(visit, glimpse),
        Parts.card(
            "The domain",
            Parts.box(
                "fields settled",
                Parts.labelled("Name", input().withType("text").withName("name").withValue(name)),
                Parts.labelled("The column to answer", Parts.choice("solution", columns, solution)),
                Parts.labelled(
                    "The column that names the patient or machine",
                    Parts.choice("subject", subjects, visit.get("subject"))),
                Parts.labelled(
                    "A further text that means unknown",
                    input()
                        .withType("text")
                        .withName("unknown")
                        .withValue(visit.get("unknown"))
                        .withPlaceholder("Besides empty, ?, NA and N/A"))),
            Parts.note(
                "Leave out any column that is known only once the answer is, such as the"
                    + " treatment."),
            Parts.action("Create the domain", visit.to("new"), "begun").withClass("primary"),
            Parts.output("begun")));
  }

  private static InitOptions options(Visit visit, Path file) {
    InitOptions options = InitOptions.of(file, visit.get("solution"));
    return visit.get("subject").isEmpty()
        ? options
        : options.withSubject(visit.get("subject").substring(1));
  }

  private static Reply begin(Visit visit) {
    if (visit.host().serves(visit.get("name").strip())) {
      throw new InputException(
          InputException.Kind.CONFLICT, "a domain of this name is served. Choose another.");
    }
    Service.requireName(visit.get("name").strip());
    List<String> skipped = UploadView.skipped(visit, UploadView.glimpse(visit, Optional.empty()));
    Service.Begun begun;
    try {
      begun =
          visit
              .service()
              .beginBeside(
                  visit.get("name").strip(),
                  visit.upload(),
                  file ->
                      options(visit, file)
                          .reading(UploadView.reading(visit, skipped))
                          .withUnknown(
                              Stream.concat(
                                      FileSettings.DEFAULT.unknown().stream(),
                                      Stream.of(visit.get("unknown")))
                                  .toArray(String[]::new)),
                  visit.session());
    } catch (InputException e) {
      return Parts.reply(UploadView.faults(e));
    }
    visit.host().serve(begun.service());
    String name = begun.service().name();
    InitResult result = begun.result();
    return Parts.reply(
        Parts.success(
            p(
                "The domain "
                    + name
                    + " has "
                    + Spelling.count(result.cases(), "case")
                    + ", and your token is valid there."),
            p(a("Diagnose with it").withHref(Visit.home(name)))),
        Parts.warnings(Words.plain(String.join("\n", result.notes()))),
        Parts.grid(
            List.of("Column", "Type", "Values", "Use"),
            result.attributes().stream()
                .map(
                    each ->
                        tr(
                            Parts.rowHeading(text(each.column())),
                            td(each.type()),
                            td(each.values()),
                            td(
                                each.solution()
                                    ? "The answer"
                                    : each.leftOut().isEmpty()
                                        ? "Compared"
                                        : "Not compared: " + each.leftOut())))),
        Parts.note(
            "Its folder is "
                + begun.folder()
                + ". Add that to the command that starts the server, so that it is served after a"
                + " restart."));
  }
}
