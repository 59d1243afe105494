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
import static j2html.TagCreator.text;

import dev.precedent.Internals;
import dev.precedent.Novelties;
import dev.precedent.Reasoner;
import dev.precedent.model.Concept;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import dev.precedent.statistics.concepts.Branch;
import dev.precedent.statistics.novelty.NovelGroup;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.Function;

/** What statistics see in the cases: groups of novel problems, concepts, and the network. */
final class PatternsScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /patterns", Role.REVIEWER, PatternsScreen::page),
          new Screen(
              "GET /patterns/novel", Role.REVIEWER, request -> Widgets.reply(groups(request))),
          new Screen("POST /patterns/novel", Role.ADMIN, PatternsScreen::name),
          new Screen("GET /patterns/concepts", Role.REVIEWER, PatternsScreen::concepts));

  private static final int LINKED = 30;

  private PatternsScreen() {}

  /** A concept in a line. */
  static DomContent described(PageRequest request, ValueLabels words, Concept concept) {
    return each(
        text(
            concept.telling().isEmpty()
                ? "All cases"
                : words.some(concept.telling(), Integer.MAX_VALUE)),
        small(
            text(Spelling.count(concept.cases(), "case") + " like "),
            request.may(Role.REVIEWER)
                ? CaseScreen.linkTo(request, concept.medoid(), concept.medoid())
                : text(concept.medoid()),
            text(
                concept.solution().isEmpty()
                    ? ""
                    : " · "
                        + Numbers.percent(concept.purity())
                        + " "
                        + words.brief(concept.solution()))));
  }

  private static Reply page(PageRequest request) {
    Function<String, DomContent> loaded =
        part ->
            Widgets.output(part, Widgets.note("Loading…"))
                .attr("hx-get", request.to("patterns/" + part))
                .attr("hx-trigger", "load");
    return Frame.page(
        request,
        Frame.Tab.PATTERNS,
        "Patterns",
        Widgets.heading("Patterns", "What the cases have in common, and what none of them covers."),
        Widgets.card("Novel problems", Widgets.output("named"), loaded.apply("novel")),
        Widgets.card(
            "Concepts",
            Widgets.note(
                "Cases grouped by their findings alone. Each line names what sets a concept apart"
                    + " from those beside it."),
            loaded.apply("concepts")),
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
                        group.saving() > 0 ? "plain" : "faint")),
                p(
                    "Set apart"
                        + (group.nearest().isEmpty() ? "" : " from " + words.brief(group.nearest()))
                        + " by "
                        + words.some(group.unusual(), Integer.MAX_VALUE)
                        + "."),
                details(
                    summary("Their decisions, the most typical first"),
                    p(
                        each(
                            group.decisions().stream()
                                .limit(LINKED)
                                .map(
                                    id ->
                                        each(DecisionScreen.linkTo(request, id, id), text(" ")))))),
                iff(
                    request.may(Role.ADMIN),
                    form(
                            Widgets.hidden("group", group.id()),
                            Widgets.labelled(
                                "A new class, or a known one",
                                input()
                                    .withType("text")
                                    .withName("class")
                                    .attr("autocomplete", "off")),
                            Widgets.action("Name them", request.to("patterns/novel"), "named")
                                .attr(
                                    "hx-confirm",
                                    "Confirm all "
                                        + group.decisions().size()
                                        + " problems as this class?"))
                        .withClass("toolbar"))));
  }

  private static Reply name(PageRequest request) {
    Novelties.Named named =
        request
            .service()
            .nameClass(request.get("group"), request.get("class"), request.token().name());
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
        div(groups(request)).withId("novel").attr("hx-swap-oob", "innerHTML"));
  }

  private static Reply concepts(PageRequest request) {
    Reasoner reasoner = request.reasoner();
    if (reasoner.cases().count() == 0) {
      return Widgets.reply(Widgets.empty("No cases yet", "Concepts form as cases arrive."));
    }
    ValueLabels words = new ValueLabels(reasoner.domain().vocabulary());
    Branch branch = reasoner.concepts().at(request.get("path"), 1);
    return Widgets.reply(
        iff(
            !branch.path().isEmpty(),
            Widgets.note("Prototype · " + words.some(branch.prototype(), Integer.MAX_VALUE))),
        each(
            branch.children(),
            child ->
                child.branches() == 0
                    ? Widgets.box("concept", described(request, words, child.concept()))
                    : details(
                            summary(described(request, words, child.concept())),
                            div(Widgets.note("Loading…")))
                        .withClass("concept")
                        .attr("hx-get", request.to("patterns/concepts", "path", child.path()))
                        .attr("hx-trigger", "toggle once")
                        .attr("hx-target", "find div")));
  }
}
