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
import dev.precedent.model.Spelling;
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
            Parts.tick("Let a row revise the stored case with its id", "update", "yes", false),
            Parts.tick(
                "Let the file win where someone has changed the same value",
                "overwrite",
                "yes",
                false),
            Parts.tick("Import the good rows, and list the others", "skipBadRows", "yes", false),
            Parts.labelled(
                "A row without an id that looks like a stored case",
                Parts.choice(
                    "lookalikes",
                    Parts.choices(
                        "", "Point it out", "REVISE", "Revises that case", "ADD", "Is a new case"),
                    ""))));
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
        Parts.warnings(result.notes()),
        Parts.list("Changes to stored cases", result.changes()),
        Parts.list(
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

  private static Upload.Glimpse glimpse(Visit visit) {
    return UploadView.glimpse(visit, Optional.of(visit.reasoner().domain()));
  }

  private static ImportOptions options(Visit visit, Upload.Glimpse glimpse) {
    boolean overwrite = !visit.get("overwrite").isEmpty();
    return new ImportOptions(
        UploadView.reading(visit, UploadView.skipped(visit, glimpse)),
        false,
        overwrite || !visit.get("update").isEmpty(),
        overwrite,
        !visit.get("skipBadRows").isEmpty(),
        EnumUtils.getEnum(
            ImportOptions.Lookalikes.class,
            visit.get("lookalikes"),
            ImportOptions.Lookalikes.REFUSE),
        Progress.NONE);
  }
}
