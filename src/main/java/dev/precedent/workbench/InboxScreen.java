package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;
import static java.util.stream.Collectors.joining;

import dev.precedent.Reasoner;
import dev.precedent.Reviews;
import dev.precedent.model.Role;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.monitoring.MonitorWording;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The decisions that wait for a person, and the way from one to the next. */
final class InboxScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /reviews", Role.REVIEWER, InboxScreen::page),
          new Screen("GET /reviews/next", Role.REVIEWER, InboxScreen::next));

  /** The fields that tell in which inbox a decision was opened, and at which place. */
  static final List<String> PLACE = List.of("group", "at");

  private static final List<String> GROUP = List.of("group");
  private static final int ROWS = 25;

  private InboxScreen() {}

  /** Leads on from a decision's page. One that still waits keeps its place, and is passed over. */
  static DomContent onward(PageRequest request, boolean waits) {
    return a("Next review")
        .withHref(
            request.keeping(
                "reviews/next", GROUP, "at", "" + (request.number("at") + (waits ? 1 : 0))))
        .withClass("button")
        .withData("key", "n");
  }

  /** From a place on, and then from the start, the first that nobody else has claimed. */
  private static Reply next(PageRequest request) {
    Reviews inbox = request.reasoner().reviews().of(request.get("group"));
    for (long from : List.of(request.number("at"), 0L)) {
      List<WaitingReview> some = inbox.byDeadline(from, ROWS);
      for (int i = 0; i < some.size(); i++) {
        if (some.get(i).tasks().stream()
            .anyMatch(task -> task.claimant() == null || request.by().equals(task.claimant()))) {
          return new Reply.Redirect(address(request, some.get(i), "", from + i));
        }
      }
    }
    return new Reply.Redirect(request.keeping("reviews", GROUP));
  }

  private static Reply page(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    Reviews inbox = reasoner.reviews().of(request.get("group"));
    long waiting = inbox.count();
    long from = request.number("from") < waiting ? request.number("from") : 0;
    List<WaitingReview> page = request.showing(inbox.byDeadline(from, ROWS));
    DomContent list =
        each(
            Widgets.listing(
                List.of("Decision", "Deadline", "Proposed", "Why it waits", "Claimed by"),
                IntStream.range(0, page.size())
                    .mapToObj(i -> row(request, words, page.get(i), from + i))),
            Widgets.pager(
                ValueLabels.count(from + 1)
                    + "–"
                    + ValueLabels.count(from + page.size())
                    + " of "
                    + ValueLabels.count(waiting),
                from == 0
                    ? ""
                    : request.keeping("reviews", GROUP, "from", "" + Math.max(0, from - ROWS)),
                from + ROWS >= waiting
                    ? ""
                    : request.keeping("reviews", GROUP, "from", "" + (from + ROWS))),
            Widgets.keys("j", "down", "k", "up", "Enter", "open", "n", "the first that is free"));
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
                            Widgets.linkButton("Compare precedents", request.to("comparisons")))),
            iff(!page.isEmpty(), onward(request, false))),
        Widgets.warnings(reasoner.alarms().stream().map(MonitorWording::alarm).toList()),
        section(
                groups(request, page),
                Widgets.output("claimed"),
                page.isEmpty()
                    ? Widgets.empty(
                        "Nothing is waiting",
                        "Doubtful answers, and those that a rule sends, appear here.")
                    : list)
            .withClass("card"));
  }

  /** The reader's groups that have work; for an administrator, anyone's. */
  private static DomContent groups(PageRequest request, List<WaitingReview> shown) {
    Stream<String> others =
        !request.may(Role.ADMIN)
            ? Stream.empty()
            : Stream.concat(
                request.service().tokens().list().stream()
                    .flatMap(token -> token.groups().stream()),
                shown.stream()
                    .flatMap(review -> review.tasks().stream())
                    .flatMap(task -> task.groups().stream()));
    Map<String, Long> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Stream.of(request.token().groups().stream(), others, Stream.of(request.get("group")))
        .flatMap(each -> each)
        .forEach(
            group ->
                counts.computeIfAbsent(
                    group,
                    any -> group.isEmpty() ? 0 : request.reasoner().reviews().of(group).count()));
    counts
        .entrySet()
        .removeIf(
            each ->
                each.getValue() == 0
                    && !each.getKey().isEmpty()
                    && !each.getKey().equalsIgnoreCase(request.get("group")));
    return iff(
        counts.size() > 1,
        nav(each(
                counts.entrySet(),
                each ->
                    a(each.getKey().isEmpty()
                            ? "All"
                            : each.getKey() + " · " + ValueLabels.count(each.getValue()))
                        .withHref(request.to("reviews", "group", each.getKey()))
                        .condAttr(
                            each.getKey().equalsIgnoreCase(request.get("group")),
                            "aria-current",
                            "page")))
            .withClass("second")
            .attr("aria-label", "Inboxes"));
  }

  private static DomContent row(
      PageRequest request, ValueLabels words, WaitingReview review, long place) {
    DecisionSummary decision = review.decision();
    return tr(
        Widgets.rowHeading(
            a(DecisionsScreen.name(decision))
                .withHref(address(request, review, "", place))
                .withData("row", "")),
        td(
            VerdictView.deadline(review),
            small(
                review.tasks().stream()
                    .filter(task -> !task.groups().isEmpty() || review.tasks().size() > 1)
                    .map(WaitingReview.Task::name)
                    .collect(joining(", ")))),
        td(
            DecisionsScreen.answer(words, decision),
            small(words.some(decision.problem(), DecisionsScreen.FINDINGS))),
        td(ul(each(decision.reasons(), reason -> li(reason))).withClass("bare")),
        td(
            review.claimant() != null
                ? text(review.claimant())
                : Widgets.action("Claim", address(request, review, "/claim", place), "claimed")
                    .withClass("small")));
  }

  private static String address(
      PageRequest request, WaitingReview review, String verb, long place) {
    return request.keeping("decisions/" + review.id() + verb, GROUP, "at", "" + place);
  }
}
