package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Upload;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;

/** Adds a spreadsheet's cases to the domain: all of them, or none. */
final class UploadScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /upload", Role.ADMIN, UploadScreen::page),
          new Screen("POST /upload/preview", Role.ADMIN, UploadScreen::preview),
          new Screen("POST /upload", Role.ADMIN, UploadScreen::store));

  private UploadScreen() {}

  private static Reply page(PageRequest request) {
    return Frame.page(
        request,
        Frame.Tab.CASES,
        "Upload cases",
        Widgets.heading(
            "Upload cases",
            "A row for each case, under headers that name the attributes. Rows that are already"
                + " stored are passed over."),
        UploadView.picker(
            request.to("upload/preview"),
            Widgets.tick("Let a row revise the stored case with its id", "update", "yes", false),
            Widgets.tick(
                "Let the file win where someone has changed the same value",
                "overwrite",
                "yes",
                false),
            Widgets.tick("Import the good rows, and list the others", "skipBadRows", "yes", false),
            Widgets.labelled(
                "A row without an id that looks like a stored case",
                Widgets.choice(
                    "lookalikes",
                    Widgets.choices(
                        "", "Point it out", "REVISE", "Revises that case", "ADD", "Is a new case"),
                    ""))));
  }

  private static Reply preview(PageRequest request) {
    Upload.Glimpse glimpse = glimpse(request);
    DomContent verdict;
    try {
      ImportResult result =
          request.reasoner().cases().preview(request.upload(), options(request, glimpse));
      long changes = result.added() + result.updated();
      verdict =
          Widgets.card(
              "What an import would do",
              counts(result),
              changes == 0
                  ? Widgets.note("There is nothing new in this file.")
                  : Widgets.action(
                          "Import " + Spelling.count(changes, "case"),
                          request.to("upload"),
                          UploadView.PREVIEW)
                      .withClass("primary"));
    } catch (InputException e) {
      verdict = Widgets.card("It cannot be imported as it is", UploadView.faults(e));
    }
    return Widgets.reply(
        UploadView.rows(request, glimpse),
        new ColumnChoices(request, glimpse.header()).attributes(options(request, glimpse).read()),
        verdict);
  }

  private static Reply store(PageRequest request) {
    ImportResult result =
        request
            .reasoner()
            .cases()
            .importUpload(request.upload(), options(request, glimpse(request)));
    return Widgets.reply(
        Widgets.card(
            "Imported",
            counts(result),
            Widgets.box(
                "actions",
                Widgets.linkButton("See the cases", request.to("cases")),
                Widgets.linkButton("Diagnose", request.to("diagnose")))));
  }

  private static DomContent counts(ImportResult result) {
    return each(
        Widgets.box(
            "tiles",
            Widgets.tile("New", ValueLabels.count(result.added()), ""),
            Widgets.tile("Revised", ValueLabels.count(result.updated()), ""),
            Widgets.tile("Already stored", ValueLabels.count(result.unchanged()), "")),
        Widgets.warnings(result.notes()),
        Widgets.list("Changes to stored cases", result.changes()),
        Widgets.list(
            "These conflict, and stay as they are stored",
            result.conflicts().stream().map(ImportResult.Conflict::message).toList()),
        iff(
            result.refused() > 0,
            p(
                text(Spelling.count(result.refused(), "row") + " cannot be imported. "),
                a("Download them, each with why")
                    .withHref(
                        "data:text/csv;charset=utf-8;base64,"
                            + Base64.getEncoder()
                                .encodeToString(result.refusedRows().getBytes(UTF_8)))
                    .attr("download", "refused.csv"))));
  }

  private static Upload.Glimpse glimpse(PageRequest request) {
    return UploadView.glimpse(request, Optional.of(request.reasoner()));
  }

  private static ImportOptions options(PageRequest request, Upload.Glimpse glimpse) {
    boolean overwrite = !request.get("overwrite").isEmpty();
    return new ImportOptions(
        UploadView.reading(
            request,
            UploadView.skipped(request, glimpse),
            new ColumnChoices(request, glimpse.header()).renamed()),
        false,
        overwrite || !request.get("update").isEmpty(),
        overwrite,
        !request.get("skipBadRows").isEmpty(),
        EnumUtils.getEnum(
            ImportOptions.Lookalikes.class,
            request.get("lookalikes"),
            ImportOptions.Lookalikes.REFUSE),
        Progress.NONE);
  }
}
