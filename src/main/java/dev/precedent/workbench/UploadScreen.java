package dev.precedent.workbench;

import static j2html.TagCreator.each;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Upload;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;

/** Adds a spreadsheet's cases to the domain: all of them, or none. */
final class UploadScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /upload", Role.ADMIN, UploadScreen::page),
          new Screen("POST /upload/preview", Role.ADMIN, UploadScreen::preview),
          new Screen("POST /upload", Role.ADMIN, UploadScreen::store));

  private UploadScreen() {}

  private static Reply page(Visit visit) {
    return Frame.page(
        visit,
        Frame.Tab.CASES,
        "Upload cases",
        Parts.heading(
            "Upload cases",
            "A row for each case, under headers that name the attributes. Rows that are already"
                + " stored are passed over."),
        UploadView.picker(
            visit.to("upload/preview"),
            Parts.tick("Let a row revise the stored case with its id", "update", "yes", false)));
  }

  private static Reply preview(Visit visit) {
    Upload.Glimpse glimpse = glimpse(visit);
    DomContent verdict;
    try {
      ImportResult result =
          visit.reasoner().cases().preview(visit.upload(), options(visit, glimpse));
      long changes = result.added() + result.updated();
      verdict =
          Parts.card(
              "What an import would do",
              counts(result),
              changes == 0
                  ? Parts.note("There is nothing new in this file.")
                  : Parts.action(
                          "Import " + Spelling.count(changes, "case"),
                          visit.to("upload"),
                          UploadView.PREVIEW)
                      .withClass("primary"));
    } catch (InputException e) {
      verdict = Parts.card("It cannot be imported as it is", UploadView.faults(e));
    }
    return Parts.reply(UploadView.rows(visit, glimpse), verdict);
  }

  private static Reply store(Visit visit) {
    ImportResult result =
        visit.reasoner().cases().importUpload(visit.upload(), options(visit, glimpse(visit)));
    return Parts.reply(
        Parts.card(
            "Imported",
            counts(result),
            Parts.box(
                "actions",
                Parts.linkButton("See the cases", visit.to("cases")),
                Parts.linkButton("Diagnose", visit.to("diagnose")))));
  }

  private static DomContent counts(ImportResult result) {
    return each(
        Parts.box(
            "tiles",
            Parts.tile("New", Words.count(result.added()), ""),
            Parts.tile("Revised", Words.count(result.updated()), ""),
            Parts.tile("Already stored", Words.count(result.unchanged()), "")),
        Parts.warnings(result.notes()));
  }

  private static Upload.Glimpse glimpse(Visit visit) {
    return UploadView.glimpse(visit, Optional.of(visit.reasoner().domain()));
  }

  private static ImportOptions options(Visit visit, Upload.Glimpse glimpse) {
    ImportOptions options =
        ImportOptions.DEFAULT.reading(
            UploadView.reading(visit, UploadView.skipped(visit, glimpse)));
    return visit.get("update").isEmpty() ? options : options.updating();
  }
}
