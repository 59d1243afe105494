package dev.precedent.workbench.uploads;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Cases;
import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Upload;
import dev.precedent.formats.ReadOptions;
import dev.precedent.inference.Addition;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Progress;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;

/** Adds a spreadsheet's cases to the domain: all of them, or the good ones. */
public final class UploadScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /upload", Role.ADMIN, UploadScreen::page),
          new Screen("POST /upload/preview", Role.ADMIN, UploadScreen::preview),
          new Screen("POST /upload/accept", Role.ADMIN, UploadScreen::accept),
          new Screen("POST /upload", Role.ADMIN, UploadScreen::store));

  private static final int MOST_ADDITIONS = 200;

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
            Widgets.labelled(
                "A row without an id that looks like a stored case",
                Widgets.choice(
                    "lookalikes",
                    Widgets.choices(
                        "", "Point it out", "REVISE", "Revises that case", "ADD", "Is a new case"),
                    ""))));
  }

  private static Reply preview(PageRequest request) {
    return Widgets.reply(previewed(request));
  }

  private static DomContent previewed(PageRequest request) {
    Upload.Glimpse glimpse = glimpse(request);
    ImportOptions options = options(request, glimpse);
    Cases cases = request.reasoner().cases();
    DomContent verdict;
    try {
      verdict = outlook(request, cases.preview(request.upload(), options), text(""));
    } catch (InputException whole) {
      try {
        verdict =
            outlook(
                request,
                cases.preview(request.upload(), options.skippingBadRows()),
                UploadView.badRows(whole));
      } catch (InputException e) {
        verdict = Widgets.card("It cannot be imported as it is", UploadView.faults(e));
      }
      verdict = each(additions(request, options.read()), verdict);
    }
    return each(
        UploadView.rows(request, glimpse),
        new ColumnChoices(request, glimpse.header()).attributes(options.read()),
        verdict);
  }

  private static DomContent outlook(PageRequest request, ImportResult result, DomContent badRows) {
    long changes = result.added() + result.updated();
    return Widgets.card(
        "What an import would do",
        counts(result),
        badRows,
        changes == 0
            ? Widgets.note(
                result.refused() == 0
                    ? "There is nothing new in this file."
                    : "No other row is new.")
            : Widgets.box(
                "actions",
                Widgets.action(
                        "Import "
                            + Spelling.count(changes, result.refused() == 0 ? "case" : "good row"),
                        request.to("upload", "skipBadRows", result.refused() == 0 ? "" : "yes"),
                        "stored")
                    .withClass("primary")),
        Widgets.output("stored"));
  }

  /** Nothing begins ticked, since a new value may be a slip of the pen. */
  private static DomContent additions(PageRequest request, ReadOptions read) {
    List<Addition> offered;
    try {
      offered = request.upload().additions(request.reasoner(), read);
    } catch (InputException shownWithTheImportsFaults) {
      return text("");
    }
    ValueLabels words = new ValueLabels(request.reasoner().domain().vocabulary());
    return iff(
        !offered.isEmpty(),
        Widgets.card(
            "New to this domain",
            Widgets.note(
                "Tick what is right. It joins the published attributes at once. A row with any"
                    + " other new value is not imported."),
            Widgets.box(
                "ticks settled",
                each(
                    offered.stream()
                        .limit(MOST_ADDITIONS)
                        .map(
                            each ->
                                Widgets.tick(
                                    offer(request, words, each),
                                    "accept",
                                    Json.write(each),
                                    false)))),
            iff(
                offered.size() > MOST_ADDITIONS,
                Widgets.note(
                    "These are the first "
                        + MOST_ADDITIONS
                        + " of "
                        + ValueLabels.count(offered.size())
                        + ".")),
            Widgets.box(
                "actions",
                Widgets.action("Accept the ticked ones", request.to("upload/accept"), "accepted")),
            Widgets.output("accepted")));
  }

  private static String offer(PageRequest request, ValueLabels words, Addition addition) {
    Optional<String> now = request.reasoner().vocabulary().successor(addition);
    return addition.value().isEmpty()
        ? "The column "
            + addition.attribute()
            + now.map(
                    name ->
                        " (not new: it was renamed to "
                            + name
                            + ", so choose that as its attribute above)")
                .orElse("")
        : words.title(addition.attribute())
            + ": "
            + addition.value()
            + now.map(
                    value ->
                        " (not new: it became "
                            + value
                            + ". Change the file; or accept it, import, and merge it again under"
                            + " Attributes)")
                .orElse("");
  }

  private static Reply accept(PageRequest request) {
    if (request.all("accept").isEmpty()) {
      throw new InputException("tick what to accept first.");
    }
    request
        .service()
        .publisher()
        .sources()
        .extend(
            request.upload(),
            options(request, glimpse(request)).read(),
            each -> request.all("accept").contains(Json.write(each)))
        .publish(request.by());
    return Widgets.reply(Widgets.replacing(UploadView.PREVIEW, previewed(request)));
  }

  private static Reply store(PageRequest request) {
    ImportResult result =
        request
            .reasoner()
            .cases()
            .importUpload(request.upload(), options(request, glimpse(request)));
    return Widgets.reply(
        Widgets.replacing(
            UploadView.PREVIEW,
            Widgets.card(
                "Imported",
                counts(result),
                Widgets.box(
                    "actions",
                    Widgets.linkButton("See the cases", request.to("cases")),
                    Widgets.linkButton("Diagnose", request.to("diagnose"))))));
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
