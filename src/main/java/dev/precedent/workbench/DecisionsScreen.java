package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Reasoner;
import dev.precedent.model.Page;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Names;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lists and finds decisions, each with what became of it. */
final class DecisionsScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /decisions", Role.ASKER, DecisionsScreen::page),
          new Screen(
              "GET /decision-export",
              Role.REVIEWER,
              request ->
                  Download.of(
                      request.reasoner().decisions(), query(request), "csv", request::showing)));

  /** So many findings are shown in a list. */
  static final int FINDINGS = 4;

  private static final int ROWS = 25;
  private static final List<String> FILTERS =
      List.of("reference", "subject", "from", "to", "status", "rule", "reviewer");

  private DecisionsScreen() {}

  /** What became of a decision, or else its status. */
  static DomContent standing(DecisionSummary decision) {
    return decision.fate().isEmpty()
        ? Widgets.status(decision.status())
        : Widgets.chip(
            Names.capitalized(decision.fate()),
            decision.supersededBy() != null
                ? "faded"
                : decision.status() == Status.NEEDS_REVIEW
                    ? "needs-review"
                    : decision.overruled() || decision.verdict() == Verdict.REJECT
                        ? "bad"
                        : "solved");
  }

  /** What held, if that is known; and else its answer. */
  static DomContent answer(ValueLabels words, DecisionSummary decision) {
    return !decision.hasOtherOutcome()
        ? text(words.brief(decision.solution()))
        : each(
            text(words.brief(decision.outcome())),
            small("The answer had been " + words.brief(decision.solution())));
  }

  static String name(DecisionSummary decision) {
    return decision.businessKey().isEmpty() ? decision.id() : decision.businessKey();
  }

  private static Reply page(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    DecisionQuery query = query(request);
    Page<DecisionSummary> page =
        request.showing(reasoner.decisions().find(query, request.number("after"), ROWS));
    DomContent found =
        !page.items().isEmpty()
            ? table(request, words, page.items())
            : query.equals(DecisionQuery.ALL)
                ? Widgets.empty(
                    "No decisions yet",
                    "They appear here once they are recorded under Diagnose, or through the API.")
                : Widgets.empty(
                    "No decision matches",
                    "Try a shorter part of the reference, or fewer filters.");
    return Frame.page(
        request,
        Frame.Tab.DECISIONS,
        "Decisions",
        Widgets.heading(
            "Decisions",
            (request.may(Role.CALLER) ? "Everything that was" : "What you have")
                + " recorded, newest first.",
            iff(
                !query.subject().isEmpty() && !page.items().isEmpty() && request.may(Role.REVIEWER),
                Widgets.linkButton(
                    "Timeline of " + query.subject(),
                    request.to("subject", "name", query.subject()))),
            iff(
                request.may(Role.REVIEWER),
                Widgets.linkButton("Export as CSV", request.keeping("decision-export", FILTERS)))),
        section(
                filters(request, words),
                found,
                Widgets.pager(
                    "",
                    "",
                    page.more()
                        ? request.keeping("decisions", FILTERS, "after", "" + page.next())
                        : ""))
            .withClass("card"));
  }

  private static DomContent filters(PageRequest request, ValueLabels words) {
    Map<String, String> statuses = Widgets.choices("", "Any");
    Stream.of(Status.values())
        .forEach(each -> statuses.put(each.toString(), ValueLabels.status(each)));
    return form(
            Widgets.box(
                "toolbar",
                Widgets.entry("Reference", "reference", request.get("reference"), "Any part of it"),
                each(
                    words.vocabulary().subject().stream()
                        .map(
                            each ->
                                Widgets.entry(
                                    each.title(), "subject", request.get("subject"), ""))),
                Widgets.labelled(
                    "Status", Widgets.choice("status", statuses, request.get("status"))),
                button("Find").withClass("primary")),
            details(
                    summary("By date, rule or reviewer"),
                    Widgets.box(
                        "toolbar",
                        Widgets.day("From", "from", request),
                        Widgets.day("To", "to", request),
                        Widgets.entry("Rule", "rule", request.get("rule"), ""),
                        Widgets.entry("Reviewer", "reviewer", request.get("reviewer"), "")))
                .withCondOpen(
                    Stream.of("from", "to", "rule", "reviewer")
                        .anyMatch(name -> !request.get(name).isEmpty())))
        .withMethod("get")
        .attr("role", "search");
  }

  private static DecisionQuery query(PageRequest request) {
    return DecisionQuery.parse(name -> request.get(name).strip());
  }

  private static DomContent table(
      PageRequest request, ValueLabels words, List<DecisionSummary> decisions) {
    return Widgets.listing(
        List.of("Decision", "Made", "Status", "Answer", "Findings"),
        decisions.stream()
            .map(
                each ->
                    tr(
                        Widgets.rowHeading(DecisionScreen.linkTo(request, each.id(), name(each))),
                        td(Widgets.when(each.created())),
                        td(standing(each)),
                        td(answer(words, each)),
                        td(small(words.some(each.problem(), FINDINGS))))));
  }
}
