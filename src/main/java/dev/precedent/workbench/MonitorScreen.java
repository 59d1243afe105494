package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.section;
import static j2html.TagCreator.text;

import dev.precedent.Reasoner;
import dev.precedent.model.Role;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.monitoring.LiveFigures;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.monitoring.MonitorWording;
import dev.precedent.monitoring.PeriodLength;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How the answers do on real outcomes; and for an administrator, what to do about it. */
final class MonitorScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /monitor", Role.REVIEWER, MonitorScreen::page),
          new Screen(
              "GET /monitor/report",
              Role.ADMIN,
              request -> Download.of(request.reasoner().report("", options(request)))));

  private MonitorScreen() {}

  private static Reply page(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    MonitorReport report = reasoner.monitor(options(request));
    MonitorWording words = new MonitorWording(report);
    LiveFigures all = report.figures();
    Map<String, String> attributes = Widgets.choices("", "Nothing");
    reasoner.domain().vocabulary().problem().stream()
        .filter(MonitorOptions::groups)
        .forEach(each -> attributes.put(each.name(), each.title()));
    Map<String, String> periods = Widgets.choices("", "What suits");
    Stream.of(PeriodLength.values())
        .map(PeriodLength::toString)
        .forEach(each -> periods.put(each, Names.capitalized(each)));
    return Frame.page(
        request,
        Frame.Tab.MONITOR,
        "Monitor",
        Widgets.heading(
            "Monitor",
            "How the answers do on real outcomes, against what was promised.",
            iff(
                request.may(Role.ADMIN),
                Widgets.linkButton(
                    "Report for auditors",
                    request.keeping("monitor/report", List.of("from", "to", "period", "by"))))),
        Widgets.warnings(words.alarms()),
        section(
                form(
                        Widgets.day("From", "from", request),
                        Widgets.day("To", "to", request),
                        Widgets.labelled(
                            "Period", Widgets.choice("period", periods, request.get("period"))),
                        Widgets.labelled("Split by", Widgets.choice("by", attributes, report.by())),
                        button("Show"))
                    .withClass("toolbar"),
                all.decisions() == 0
                    ? Widgets.empty(
                        "No decisions on these days",
                        "The figures come from recorded decisions, and from their reviews and"
                            + " confirmed outcomes.")
                    : each(
                        Widgets.box(
                            "tiles",
                            Widgets.tile(
                                "Accuracy",
                                Texts.percent(all.accuracy()),
                                all.promised() == null
                                    ? "no confidence is calibrated"
                                    : Texts.percent(all.promised()) + " was promised"),
                            Widgets.tile(
                                "Wrong, though sure",
                                Texts.percent(all.unreviewedError()),
                                report.errorLimit() == null
                                    ? "no limit is set"
                                    : "the limit is " + Texts.percent(report.errorLimit())),
                            Widgets.tile(
                                "Review load in use",
                                Texts.percent(all.reviewLoad()),
                                "of " + Spelling.count(all.decisions(), "decision")),
                            Widgets.tile(
                                "Alarms",
                                "" + report.alarms().size(),
                                "after " + Spelling.count(all.outcomes(), "outcome"))),
                        HtmlReport.figures(report)))
            .withClass("card"),
        request.may(Role.ADMIN) ? RenewalScreen.card(request) : text(""),
        BlindScreen.card(request));
  }

  private static MonitorOptions options(PageRequest request) {
    return MonitorOptions.parse(
        request.get("from"), request.get("to"), request.get("period"), request.get("by"));
  }
}
