package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.input;
import static j2html.TagCreator.li;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;

import dev.precedent.Reasoner;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.Page;
import dev.precedent.model.Role;
import dev.precedent.model.WaitingReview;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;

/** The lists of decisions: all of them, and the inbox of those that wait. */
final class ListScreens {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /decisions", Role.CALLER, ListScreens::decisions),
          new Screen("GET /reviews", Role.REVIEWER, ListScreens::reviews));

  private static final int ROWS = 25;
  private static final int FINDINGS = 4;

  private ListScreens() {}

  private static Reply decisions(Visit visit) {
    Reasoner reasoner = visit.reasoner();
    Words words = new Words(reasoner.domain().vocabulary());
    String reference = visit.get("reference").strip();
    Page<DecisionSummary> page =
        reasoner.decisions().find(reference, Optional.empty(), visit.number("after"), ROWS);
    DomContent found =
        page.items().isEmpty()
            ? reference.isEmpty()
                ? Parts.empty(
                    "No decisions yet",
                    "They appear here once they are recorded under Diagnose, or through the API.")
                : Parts.empty(
                    "No decision has this reference",
                    "It must match exactly, letter case included.")
            : table(visit, words, page.items());
    return Frame.page(
        visit,
        Frame.Tab.DECISIONS,
        "Decisions",
        Parts.heading("Decisions", "Everything that was recorded, newest first."),
        section(
                form(
                        Parts.labelled(
                            "Reference",
                            input().withType("search").withName("reference").withValue(reference)),
                        button("Find"))
                    .withClass("toolbar"),
                SubjectScreen.finder(visit),
                found,
                Parts.pager(
                    "",
                    "",
                    page.more()
                        ? visit.to("decisions", "reference", reference, "after", "" + page.next())
                        : ""))
            .withClass("card"));
  }

  static DomContent table(Visit visit, Words words, List<DecisionSummary> decisions) {
    return Parts.grid(
        List.of("Decision", "Made", "Status", "Answer", "Findings"),
        decisions.stream()
            .map(
                each ->
                    tr(
                        name(visit, each),
                        td(Parts.when(each.created())),
                        td(Parts.status(each.status())),
                        td(words.brief(each.solution())),
                        td(small(words.some(each.problem(), FINDINGS))))));
  }

  private static Reply reviews(Visit visit) {
    Reasoner reasoner = visit.reasoner();
    Words words = new Words(reasoner.domain().vocabulary());
    long waiting = reasoner.reviews().count();
    long from = visit.number("from") < waiting ? visit.number("from") : 0;
    List<WaitingReview> page = reasoner.reviews().byDeadline(from, ROWS);
    DomContent inbox =
        each(
            Parts.grid(
                List.of("Decision", "Deadline", "Proposed", "Why it waits", "Claimed by"),
                page.stream()
                    .map(
                        each ->
                            tr(
                                name(visit, each.decision()),
                                td(VerdictView.deadline(each)),
                                td(
                                    text(words.brief(each.decision().solution())),
                                    small(words.some(each.decision().problem(), FINDINGS))),
                                td(
                                    ul(each(each.decision().reasons(), reason -> li(reason)))
                                        .withClass("bare")),
                                td(
                                    each.claimant() != null
                                        ? text(each.claimant())
                                        : Parts.action(
                                                "Claim",
                                                visit.to("decisions/" + each.id() + "/claim"),
                                                "claimed")
                                            .withClass("small"))))),
            Parts.pager(
                Words.count(from + 1)
                    + "–"
                    + Words.count(from + page.size())
                    + " of "
                    + Words.count(waiting),
                from == 0 ? "" : visit.to("reviews", "from", "" + Math.max(0, from - ROWS)),
                from + ROWS >= waiting ? "" : visit.to("reviews", "from", "" + (from + ROWS))));
    return Frame.page(
        visit,
        Frame.Tab.REVIEWS,
        "Reviews",
        Parts.heading("Reviews", "The decisions that wait for a person, the most urgent first."),
        section(
                Parts.output("claimed"),
                page.isEmpty()
                    ? Parts.empty(
                        "Nothing is waiting",
                        "Doubtful answers, and those that a rule sends, appear here.")
                    : inbox)
            .withClass("card"));
  }

  private static DomContent name(Visit visit, DecisionSummary decision) {
    return Parts.rowHeading(
        DecisionScreen.linkTo(
            visit,
            decision.id(),
            decision.businessKey().isEmpty() ? decision.id() : decision.businessKey()));
  }
}
