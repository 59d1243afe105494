package dev.precedent.workbench;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Internals;
import dev.precedent.Novelties;
import dev.precedent.Reasoner;
import dev.precedent.model.Concept;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Spelling;
import dev.precedent.statistics.concepts.Branch;
import dev.precedent.statistics.novelty.NovelGroup;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What statistics see in the cases: groups of novel problems, concepts, and the network. */
final class PatternsScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /patterns", Role.REVIEWER, PatternsScreen::page),
          new Screen(
              "GET /patterns/novel", Role.REVIEWER, request -> Widgets.reply(groups(request))),
          new Screen("POST /patterns/novel", Role.ADMIN, PatternsScreen::name),
          new Screen("GET /patterns/concepts", Role.REVIEWER, PatternsScreen::concepts));

  private static final int SHOWN = 30;
  private static final int FINDINGS = 6;

  private PatternsScreen() {}

  /** A concept in a line. */
  static DomContent described(PageRequest request, ValueLabels words, Concept concept) {
    return described(
        words,
        concept,
        request.may(Role.REVIEWER)
            ? CaseScreen.linkTo(request, concept.medoid(), concept.medoid())
            : text(concept.medoid()));
  }

  private static DomContent described(ValueLabels words, Concept concept, DomContent medoid) {
    return each(
        text(
            concept.telling().isEmpty()
                ? "All cases"
                : words.some(concept.telling(), Integer.MAX_VALUE)),
        small(
            text(Spelling.count(concept.cases(), "case") + "  like "),
            medoid,
            text(
                concept.solution().isEmpty()
                    ? ""
                    : " · "
                        + Numbers.percent(concept.purity())
                        + " "
                        + words.brief(concept.solution()))));
  }

  private static Reply page(PageRequest request) {
    return Frame.page(
        request,
        Frame.Tab.PATTERNS,
        "Patterns",
        Widgets.heading("Patterns", "What the cases have in common, and what none of them covers."),
        Widgets.card(
            "Novel problems",
            Widgets.output("named"),
            Widgets.loading("novel", request.to("patterns/novel"))),
        Widgets.card(
            "Concepts",
            Widgets.note(
                "Cases grouped by their findings alone. Each line names what sets a concept apart"
                    + " from those beside it."),
            Widgets.loading("concepts", request.to("patterns/concepts"))),
        iff(request.may(Role.ADMIN), NetworkScreen.card(request)));
  }

  private static DomContent groups(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    List<NovelGroup> groups = reasoner.novelties().groups();
    if (groups.isEmpty()) {
      return Internals.knowledge(reasoner).policy().novelty().isPresent()
          ? Widgets.empty(
              "No two novel problems are alike",
              "Problems that are unlike every case are kept here until their outcome is known.")
          : Widgets.empty(
              "Nothing is judged as novel yet",
              "That begins once the domain has learned, under Quality.");
    }
    return each(
        groups,
        group ->
            Widgets.box(
                "event",
                p(
                    strong(Spelling.count(group.decisions().size(), "problem") + " alike "),
                    Widgets.chip(
                        group.saving() > 0 ? "Better described as a class" : "Not distinct yet",
                        group.saving() > 0 ? "plain" : "faded")),
                p(
                    "Set apart"
                        + (group.nearest().isEmpty() ? "" : " from " + words.brief(group.nearest()))
                        + " by "
                        + words.some(group.unusual(), Integer.MAX_VALUE)
                        + "."),
                form(
                    Widgets.listing(
                        List.of("Problem", "Made", "Findings"),
                        Stream.concat(
                                group.decisions().stream().limit(SHOWN),
                                group.alike().stream().limit(SHOWN))
                            .map(id -> member(request, words, group, id))),
                    iff(
                        group.decisions().size() > SHOWN,
                        Widgets.note(
                            "These are the "
                                + SHOWN
                                + " most typical. Only those that are ticked are named.")),
                    iff(
                        request.may(Role.ADMIN),
                        Widgets.box(
                            "toolbar",
                            Widgets.entry("Class", "class", "", "A new one, or a known one"),
                            Widgets.action(
                                    "Name the ticked ones", request.to("patterns/novel"), "named")
                                .attr(
                                    "hx-confirm",
                                    "Confirm the ticked problems as this class?"))))));
  }

  /** One that only resembles the group begins without a tick. */
  private static DomContent member(
      PageRequest request, ValueLabels words, NovelGroup group, String id) {
    DecisionSummary decision =
        request.showing(DecisionSummary.of(request.reasoner().decisions().get(id)));
    boolean member = group.decisions().contains(id);
    Values problem = decision.problem();
    Map<String, Value> unusualFirst = new LinkedHashMap<>();
    group.unusual().known().keySet().stream()
        .filter(name -> problem.get(name).isKnown())
        .forEach(name -> unusualFirst.put(name, problem.get(name)));
    unusualFirst.putAll(problem.known());
    return tr(
        Widgets.rowHeading(
            Widgets.box(
                "picked",
                iff(
                    request.may(Role.ADMIN),
                    input()
                        .withType("checkbox")
                        .withName("decision")
                        .withValue(id)
                        .withCondChecked(member)
                        .attr("aria-label", "Name " + DecisionsScreen.name(decision))),
                DecisionScreen.linkTo(request, id, DecisionsScreen.name(decision)),
                iff(!member, Widgets.chip("Alike", "faded")))),
        td(Widgets.when(decision.created())),
        td(small(words.some(new Values(unusualFirst), FINDINGS))));
  }

  private static Reply name(PageRequest request) {
    Novelties.Named named =
        request.service().nameClass(request.all("decision"), request.get("class"), request.by());
    return Widgets.reply(
        Widgets.success(
            p(
                "Confirmed "
                    + Spelling.count(named.cases().size(), "problem")
                    + " as "
                    + named.name()
                    + ".")),
        Widgets.warnings(
            named.left().entrySet().stream()
                .map(each -> "Left " + each.getKey() + ": " + each.getValue())
                .toList()),
        Widgets.replacing("novel", groups(request)));
  }

  private static Reply concepts(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    if (reasoner.cases().page(0, 1).items().isEmpty()) {
      return Widgets.reply(Widgets.empty("No cases yet", "Concepts form as cases arrive."));
    }
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    Branch branch = reasoner.concepts().at(request.get("path"), 1);
    return Widgets.reply(
        iff(
            !branch.path().isEmpty(),
            p(
                    text(
                        "Prototype · " + words.some(branch.prototype(), Integer.MAX_VALUE) + " · "),
                    CaseScreen.linkTo(request, branch.concept().medoid(), "Its most typical case"))
                .withClass("note")),
        each(
            branch.children(),
            child ->
                child.branches() == 0
                    ? Widgets.box("concept", described(request, words, child.concept()))
                    : details(
                            summary(
                                described(words, child.concept(), text(child.concept().medoid()))),
                            div(Widgets.note("Loading…")))
                        .withClass("concept")
                        .attr("hx-get", request.to("patterns/concepts", "path", child.path()))
                        .attr("hx-trigger", "toggle once")
                        .attr("hx-target", "find div")));
  }
}
