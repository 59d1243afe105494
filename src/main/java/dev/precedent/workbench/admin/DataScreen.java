package dev.precedent.workbench.admin;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import dev.precedent.Cases;
import dev.precedent.Housekeeping;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.Download;
import dev.precedent.workbench.ErasureView;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import java.io.StringWriter;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * What the store holds: erasing it, keeping it for a time, taking it out, and the domains beside.
 */
public final class DataScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /data", Role.ADMIN, DataScreen::page),
          new Screen("GET /data/cases", Role.ADMIN, DataScreen::export),
          new Screen(
              "POST /data/erase",
              Role.ADMIN,
              request ->
                  Widgets.reply(
                      ErasureView.of(
                          request.service().erase(request.get("id").strip(), request.by())))),
          new Screen("POST /data/retention", Role.ADMIN, DataScreen::keep),
          new Screen(
              "POST /data/unlist",
              Role.ADMIN,
              request -> {
                request.service().unlist(request.get("name"), request.by());
                return new Reply.Redirect(request.to("data"));
              }));

  /** A reply is held in memory. */
  private static final int MOST_CASES = 200_000;

  private DataScreen() {}

  private static Reply page(PageRequest request) {
    Housekeeping.Periods periods = request.service().housekeeping().periods();
    List<String> begun = request.service().begunBeside();
    return Frame.page(
        request,
        Frame.Tab.DATA,
        "Data",
        Widgets.heading(
            "Data",
            "What is stored, and for how long.",
            Widgets.linkButton("Export the cases", request.to("data/cases")),
            Widgets.linkButton("Export the decisions", request.to("decision-export"))),
        Widgets.card(
            "Erase",
            Widgets.note(
                "A case goes with its history and with the decision that it came from, for good. To"
                    + " only stop citing it, retire it."),
            form(
                    Widgets.entry("The id of a case or a decision", "id", request.get("id"), ""),
                    Widgets.action("Erase it", request.to("data/erase"), "erased")
                        .withClass("danger")
                        .attr("hx-confirm", "Erase it? This cannot be undone."))
                .withClass("toolbar"),
            each(
                request.reasoner().domain().vocabulary().subject().stream()
                    .map(
                        subject ->
                            form(
                                    Widgets.labelled(
                                        "Or all of one " + subject.title(),
                                        input().withType("search").withName("name").isRequired()),
                                    button("Show what is stored"))
                                .withMethod("get")
                                .withAction(request.to("subject"))
                                .withClass("toolbar"))),
            Widgets.output("erased")),
        Widgets.card(
            "Retention",
            Widgets.note(
                "In days; 0 is for ever. A decision that waits stays, and so does one that a case"
                    + " came from."),
            form(
                    Widgets.entry("Decisions", "decisions", "" + periods.decisions(), ""),
                    Widgets.entry("Events of the audit log", "events", "" + periods.events(), ""),
                    Widgets.entry(
                        "Replies to repeated calls", "replies", "" + periods.replies(), ""),
                    Widgets.action("Save the periods", request.to("data/retention"), "kept")
                        .attr(
                            "hx-confirm",
                            "Save them? Whatever is older is deleted within ten minutes, for"
                                + " good."))
                .withClass("toolbar"),
            Widgets.output("kept")),
        iff(
            !begun.isEmpty(),
            Widgets.card(
                "Domains that were started from here",
                Widgets.note(
                    "Every server of this domain serves them too. One that you take off the list"
                        + " keeps its data, and is left out from the next restart."),
                Widgets.listing(
                    List.of("Domain", ""),
                    begun.stream()
                        .map(
                            name ->
                                tr(
                                    Widgets.rowHeading(a(name).withHref(PageRequest.home(name))),
                                    td(
                                        Widgets.action(
                                                "Take off the list",
                                                request.to("data/unlist", "name", name),
                                                "unlisted")
                                            .withClass("small")
                                            .attr(
                                                "hx-confirm",
                                                "Stop serving "
                                                    + name
                                                    + " from the next restart?"))))),
                Widgets.output("unlisted"))));
  }

  private static Reply export(PageRequest request) {
    Cases cases = request.reasoner().cases();
    if (cases.count() > MOST_CASES) {
      throw new InputException(
          "the workbench exports up to "
              + Spelling.count(MOST_CASES, "case")
              + ". For more, use \"precedent export\".");
    }
    request.showing(cases.list(0, MOST_CASES));
    StringWriter text = new StringWriter();
    cases.export(text, ExportFormat.CSV);
    return new Download("cases.csv", "text/csv", text.toString());
  }

  private static Reply keep(PageRequest request) {
    if (Stream.of("decisions", "events", "replies").map(request::get).anyMatch(String::isEmpty)) {
      throw new InputException("give each period a number of days, or 0 for ever.");
    }
    ToIntFunction<String> days = name -> (int) Math.min(Integer.MAX_VALUE, request.number(name));
    request
        .service()
        .housekeeping()
        .keep(
            new Housekeeping.Periods(
                days.applyAsInt("decisions"),
                days.applyAsInt("events"),
                days.applyAsInt("replies")),
            request.by());
    return Widgets.reply(Widgets.success(p("Saved.")));
  }
}
