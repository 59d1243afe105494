package dev.precedent.workbench;

import static j2html.TagCreator.body;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.script;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;
import static j2html.TagCreator.ul;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Promise;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.model.words.WordedTable;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.monitoring.MonitorWording;
import dev.precedent.monitoring.Shift;
import dev.precedent.renewal.AuditReport;
import dev.precedent.renewal.RenewalWording;
import dev.precedent.support.Timestamps;
import j2html.tags.DomContent;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** An evaluation, or a report for auditors, as one HTML file that loads nothing else. */
public final class HtmlReport {
  private HtmlReport() {}

  public static String of(Domain domain, Evaluation evaluation) {
    return page(
        "Evaluation of " + domain.name(),
        Assets.get("chart.js").text().replaceAll("(?m)^//# sourceMappingURL.*", "")
            + "\n"
            + Assets.get("plots.js").text(),
        Widgets.box(
            "card",
            new EvaluationView(evaluation, new ValueLabels(domain.vocabulary())).content()));
  }

  public static String of(AuditReport report) {
    MonitorReport live = report.live();
    Vocabulary vocabulary = report.domain().vocabulary();
    Promise heldOut = live.heldOut();
    return page(
        "Report on " + report.domain().name() + ", version " + report.version(),
        "",
        Widgets.card(
            "Purpose",
            p(
                report.purpose().isEmpty()
                    ? "The owner has stated none. It belongs under purpose in domain.yaml."
                    : report.purpose()),
            p(String.join(" ", report.method()))),
        Widgets.card("Limits", ul(each(report.limits(), limit -> li(limit)))),
        Widgets.card(
            "Data",
            p(
                "The domain now has "
                    + Spelling.count(report.data().cases(), "case")
                    + "."
                    + (report.data().learnedFrom() == 0
                        ? ""
                        : " This version was measured on "
                            + Spelling.count(report.data().learnedFrom(), "case")
                            + ".")),
            counts("How the cases came", "Source", report.data().sources()),
            counts("Classes", "Class", report.data().classes()),
            Widgets.titledGrid(
                WordedTable.of(
                    "Attributes",
                    List.of("Attribute", "Part", "Type", "Declared values"),
                    Stream.concat(vocabulary.problem().stream(), vocabulary.solution().stream())
                        .map(
                            each ->
                                List.of(
                                    each.heading(),
                                    vocabulary.inSolution(each) ? "solution" : "problem",
                                    each.type().keyword(),
                                    each.describeValues()))))),
        Widgets.card(
            "Held-out figures",
            p(
                heldOut == null
                    ? "This version was not measured on held-out cases."
                    : MonitorWording.heldOut(heldOut))),
        Widgets.card(
            "Live figures",
            Widgets.note(
                report.allVersions()
                    ? "These are of the decisions of every version."
                    : "These are of this version's decisions alone."),
            figures(live)),
        Widgets.card(
            "Subgroups",
            iff(report.subgroups().isEmpty(), p("None was asked for.")),
            each(
                report.subgroups().entrySet(),
                each ->
                    Widgets.titledGrid(
                        MonitorWording.figures(
                            "By " + each.getKey(), each.getKey(), each.getValue())))),
        Widgets.card(
            "Rules",
            Widgets.titledGrid(
                WordedTable.of(
                    "In the order in which they fire",
                    List.of("Rule", "Group", "File", "Origin"),
                    report.rules().stream()
                        .map(
                            each ->
                                List.of(
                                    each.name() + (each.off() ? " (switched off)" : ""),
                                    each.group(),
                                    each.file(),
                                    each.origin()))))),
        Widgets.card(
            "Approvals",
            iff(report.renewals().isEmpty(), p("There was no renewal.")),
            each(report.renewals(), each -> p(RenewalWording.standing(each))),
            Widgets.titledGrid(RenewalWording.history(report.renewals())),
            Widgets.titledGrid(
                WordedTable.of(
                    "Changes of the knowledge, and alarms",
                    List.of("When (UTC)", "What", "Of", "Who", "Detail"),
                    report.events().stream()
                        .map(
                            each ->
                                List.of(
                                    Texts.time(each.at()),
                                    each.type(),
                                    each.subject(),
                                    each.by(),
                                    each.detail())))),
            Widgets.titledGrid(
                WordedTable.of(
                    "Verdicts on answers",
                    List.of(
                        "Reviewer",
                        "Accepted ",
                        "Corrected ",
                        "Rejected ",
                        "Signed before another "),
                    report.verdicts().entrySet().stream()
                        .map(
                            each ->
                                Stream.concat(
                                        Stream.of(each.getKey()),
                                        Stream.of("accepted", "corrected", "rejected", "signed")
                                            .map(
                                                kind ->
                                                    ValueLabels.count(
                                                        each.getValue().getOrDefault(kind, 0L))))
                                    .toList())))));
  }

  /** A monitoring report, but for its alarms. */
  static DomContent figures(MonitorReport report) {
    MonitorWording words = new MonitorWording(report);
    return each(
        p(String.join(" ", words.summary())),
        each(report.notes(), Widgets::note),
        Widgets.list(
            "The latest problems are unlike the cases",
            report.shifts().stream().map(Shift::message).toList()),
        each(words.tables(), Widgets::titledGrid));
  }

  private static DomContent counts(String title, String heading, Map<String, Long> counts) {
    return Widgets.box(
        "compact",
        Widgets.titledGrid(
            WordedTable.of(
                title,
                List.of(heading, "Cases "),
                counts.entrySet().stream()
                    .map(each -> List.of(each.getKey(), ValueLabels.count(each.getValue()))))));
  }

  private static String page(String heading, String scripts, DomContent... content) {
    String styles = Assets.get("workbench.css").text();
    return document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    meta()
                        .attr("http-equiv", "Content-Security-Policy")
                        .withContent(
                            "default-src 'none'; style-src "
                                + hash(styles)
                                + "; script-src "
                                + hash(scripts)),
                    title(heading),
                    style(rawHtml(styles))),
                body(
                    main(
                        Widgets.heading(
                            heading,
                            "Made by Precedent, " + Texts.time(Timestamps.now()) + " UTC."),
                        each(content)),
                    iff(!scripts.isEmpty(), script(rawHtml(scripts)))))
            .withLang("en"));
  }

  private static String hash(String text) {
    return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
  }
}
