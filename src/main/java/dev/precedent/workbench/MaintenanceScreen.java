package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Internals;
import dev.precedent.Maintenance;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Condensing;
import dev.precedent.maintenance.Effect;
import dev.precedent.maintenance.Proposal;
import dev.precedent.maintenance.Undone;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Values;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.EnumUtils;

/** Previews, applies and undoes maintenance. Only what was previewed can be applied. */
final class MaintenanceScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("POST /maintenance/preview", Role.ADMIN, MaintenanceScreen::preview),
          new Screen("POST /maintenance/apply", Role.ADMIN, MaintenanceScreen::apply),
          new Screen("POST /maintenance/undo", Role.ADMIN, MaintenanceScreen::undo));

  private static final String OUTPUT = "maintained";
  private static final int ROWS = 50;

  private MaintenanceScreen() {}

  static DomContent card(PageRequest request) {
    Map<String, String> methods =
        Widgets.choices(
            "RULES",
            "The maintenance rules",
            "PROTOTYPES",
            "Condense to prototypes",
            "COMPETENCE",
            "Condense by competence",
            "NOISE",
            "Retire noisy cases",
            "IB2",
            "Condense by IB2",
            "IB3",
            "Condense by IB3");
    return Widgets.card(
        "Maintenance",
        form(
                Widgets.labelled("Method", Widgets.choice("method", methods, "")),
                Widgets.action("Preview", request.to("maintenance/preview"), OUTPUT),
                Widgets.action("Undo the latest", request.to("maintenance/undo"), OUTPUT)
                    .attr(
                        "hx-confirm",
                        "Take back the latest maintenance or change of the attributes, whichever"
                            + " came last?"))
            .withClass("toolbar"),
        Widgets.output(
            OUTPUT,
            Widgets.empty(
                "No preview yet",
                "It shows which cases would be merged or retired, and what that does to the"
                    + " answers.")));
  }

  private static Reply preview(PageRequest request) {
    String basis = basis(request);
    Batch batch = run(request, Maintenance.Mode.PREVIEW);
    ValueLabels words = new ValueLabels(request.reasoner().domain().vocabulary());
    Effect effect = batch.effect();
    return Widgets.reply(
        batch.proposals().isEmpty()
            ? Widgets.empty("Nothing to change", "This method finds no case to merge or retire.")
            : each(
                p(strong("Proposed: " + size(batch))),
                effect == null
                    ? text("")
                    : QualityScreen.compared(
                        words, effect.cases(), effect.before(), effect.after()),
                p(
                    Widgets.action("Apply", request.to("maintenance/apply", "basis", basis), OUTPUT)
                        .attr("hx-include", "[name=method]")
                        .withClass("primary"))),
        changes(request, words, "proposed change", batch.proposals()),
        changes(request, words, "refused change", batch.refused()));
  }

  static void requireAsPreviewed(PageRequest request) {
    if (!basis(request).equals(request.get("basis"))) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "the method, the cases or the rules have changed since the preview, so nothing was"
              + " applied. Preview again.");
    }
  }

  private static Reply apply(PageRequest request) {
    requireAsPreviewed(request);
    return Widgets.reply(
        Widgets.success(p("Applied: " + size(run(request, Maintenance.Mode.APPLY)))));
  }

  private static Reply undo(PageRequest request) {
    Undone undone = request.reasoner().maintenance().undo();
    return Widgets.reply(
        Widgets.success(
            p(
                "Took back the latest "
                    + undone.kind()
                    + ". The domain has "
                    + Spelling.count(undone.cases(), "case")
                    + ".")));
  }

  private static Batch run(PageRequest request, Maintenance.Mode mode) {
    Maintenance maintenance = request.reasoner().maintenance();
    Condensing method = EnumUtils.getEnum(Condensing.class, request.get("method"));
    return method == null ? maintenance.maintain(mode) : maintenance.condense(method, mode);
  }

  static String basis(PageRequest request) {
    return Internals.knowledge(request.reasoner()).version()
        + "-"
        + request.reasoner().cases().revision()
        + request.get("method");
  }

  private static String size(Batch batch) {
    return Spelling.count(batch.proposals().size(), "change")
        + ", from "
        + Spelling.count(batch.casesBefore(), "case")
        + " to "
        + ValueLabels.count(batch.casesAfter())
        + ".";
  }

  static DomContent changes(
      PageRequest request, ValueLabels words, String noun, List<Proposal> all) {
    return iff(
        !all.isEmpty(),
        details(
            summary(
                (all.size() > ROWS ? "The first " + ROWS + " of " : "")
                    + Spelling.count(all.size(), noun)),
            Widgets.grid(
                List.of("Change", "Cases", "Reason"),
                all.stream()
                    .limit(ROWS)
                    .map(
                        each ->
                            tr(
                                td(
                                    text(Names.capitalized(each.operation())),
                                    small(words.some(new Values(each.changes()), 5))),
                                td(
                                    each(
                                        each.cases(),
                                        id ->
                                            each(
                                                each.operation().equals("newclass")
                                                    ? a("Patterns").withHref(request.to("patterns"))
                                                    : CaseScreen.linkTo(request, id, id),
                                                text(" ")))),
                                td(text(each.reason()), small(each.rule())))))));
  }
}
