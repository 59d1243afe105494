package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.li;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;
import static java.util.stream.Collectors.joining;

import dev.precedent.Reasoner;
import dev.precedent.model.Page;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.monitoring.MonitorWording;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The lists of decisions: all of them, and the inbox of those that wait. */
final class ListScreens {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /decisions", Role.ASKER, ListScreens::decisions),
          new Screen(
              "GET /decision-export",
              Role.REVIEWER,
              request ->
                  Download.of(
                      request.reasoner().decisions(), query(request), "csv", request::showing)),
          new Screen("GET /reviews", Role.REVIEWER, ListScreens::reviews));

  private static final int ROWS = 25;
  private static final int FINDINGS = 4;

  private ListScreens() {}

  private static Reply decisions(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    DecisionQuery query = query(request);
    Map<String, String> statuses = Widgets.choices("", "Any");
    Stream.of(Status.values())
        .forEach(each -> statuses.put(each.toString(), ValueLabels.status(each)));
    Page<DecisionSummary> page =
        request.showing(reasoner.decisions().find(query, request.number("after"), ROWS));
    DomContent found =
        page.items().isEmpty()
            ? query.equals(DecisionQuery.ALL)
                ? Widgets.empty(
                    "No decisions yet",
                    "They appear here once they are recorded under Diagnose, or through the API.")
                : Widgets.empty(
                    "No decision matches", "A reference must match exactly, letter case included.")
            : table(request, words, page.items());
    return Frame.page(
        request,
        Frame.Tab.DECISIONS,
        "Decisions",
        Widgets.heading(
            "Decisions",
            (request.may(Role.CALLER) ? "Everything that was" : "What you have")
                + " recorded, newest first.",
            iff(
                request.may(Role.REVIEWER),
                Widgets.linkButton("Export as CSV", filtered(request, "decision-export", "")))),
        section(
                form(
                        Widgets.labelled(
                            "Reference",
                            input()
                                .withType("search")
                                .withName("reference")
                                .withValue(query.businessKey())),
                        Widgets.day("From", "from", request),
                        Widgets.day("To", "to", request),
                        Widgets.labelled(
                            "Status", Widgets.choice("status", statuses, request.get("status"))),
                        Widgets.labelled("Rule", input().withName("rule").withValue(query.rule())),
                        Widgets.labelled(
                            "Reviewer", input().withName("reviewer").withValue(query.reviewer())),
                        button("Find"))
                    .withClass("toolbar"),
                SubjectScreen.finder(request),
                found,
                Widgets.pager(
                    "", "", page.more() ? filtered(request, "decisions", "" + page.next()) : ""))
            .withClass("card"));
  }

  private static DecisionQuery query(PageRequest request) {
    return DecisionQuery.parse(
        name -> request.get(name.equals("businessKey") ? "reference" : name).strip());
  }

  /** The address of a page, with the filters of a request. */
  private static String filtered(PageRequest request, String page, String after) {
    return request.to(
        page,
        Stream.concat(
                Stream.of("reference", "from", "to", "status", "rule", "reviewer")
                    .flatMap(name -> Stream.of(name, request.get(name))),
                Stream.of("after", after))
            .toArray(String[]::new));
  }

  static DomContent table(PageRequest request, ValueLabels words, List<DecisionSummary> decisions) {
    return Widgets.grid(
        List.of("Decision", "Made", "Status", "Answer", "Findings"),
        decisions.stream()
            .map(
                each ->
                    tr(
                        name(request, each),
                        td(Widgets.when(each.created())),
                        td(Widgets.status(each.status())),
                        td(words.brief(each.solution())),
                        td(small(words.some(each.problem(), FINDINGS))))));
  }

  private static Reply reviews(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    long waiting = reasoner.reviews().count();
    long from = request.number("from") < waiting ? request.number("from") : 0;
    List<WaitingReview> page = request.showing(reasoner.reviews().byDeadline(from, ROWS));
    DomContent inbox =
        each(
            Widgets.grid(
                List.of("Decision", "Deadline", "Proposed", "Why it waits", "Claimed by"),
                page.stream()
                    .map(
                        each ->
                            tr(
                                name(request, each.decision()),
                                td(
                                    VerdictView.deadline(each),
                                    small(
                                        each.tasks().stream()
                                            .filter(
                                                task ->
                                                    !task.groups().isEmpty()
                                                        || each.tasks().size() > 1)
                                            .map(WaitingReview.Task::name)
                                            .collect(joining(", ")))),
                                td(
                                    text(words.brief(each.decision().solution())),
                                    small(words.some(each.decision().problem(), FINDINGS))),
                                td(
                                    ul(each(each.decision().reasons(), reason -> li(reason)))
                                        .withClass("bare")),
                                td(
                                    each.claimant() != null
                                        ? text(each.claimant())
                                        : Widgets.action(
                                                "Claim",
                                                request.to("decisions/" + each.id() + "/claim"),
                                                "claimed")
                                            .withClass("small"))))),
            Widgets.pager(
                ValueLabels.count(from + 1)
                    + "–"
                    + ValueLabels.count(from + page.size())
                    + " of "
                    + ValueLabels.count(waiting),
                from == 0 ? "" : request.to("reviews", "from", "" + Math.max(0, from - ROWS)),
                from + ROWS >= waiting ? "" : request.to("reviews", "from", "" + (from + ROWS))));
    return Frame.page(
        request,
        Frame.Tab.REVIEWS,
        "Reviews",
        Widgets.heading(
            "Reviews",
            "The decisions that wait for a person, the most urgent first.",
            each(
                reasoner.comparisons().next().stream()
                    .map(
                        pair ->
                            Widgets.linkButton("Compare precedents", request.to("comparisons"))))),
        Widgets.warnings(reasoner.alarms().stream().map(MonitorWording::alarm).toList()),
        section(
                Widgets.output("claimed"),
                page.isEmpty()
                    ? Widgets.empty(
                        "Nothing is waiting",
                        "Doubtful answers, and those that a rule sends, appear here.")
                    : inbox)
            .withClass("card"));
  }

  private static DomContent name(PageRequest request, DecisionSummary decision) {
    return Widgets.rowHeading(
        DecisionScreen.linkTo(
            request,
            decision.id(),
            decision.businessKey().isEmpty() ? decision.id() : decision.businessKey()));
  }
}
