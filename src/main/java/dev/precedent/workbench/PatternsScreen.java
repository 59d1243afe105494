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

import dev.precedent.Novelties;
import dev.precedent.Reasoner;
import dev.precedent.concepts.Branch;
import dev.precedent.model.Concept;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
import dev.precedent.novelty.NovelGroup;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.Function;

/** What statistics see in the cases: groups of novel problems, concepts, and the network. */
final class PatternsScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /patterns", Role.REVIEWER, PatternsScreen::page),
          new Screen("GET /patterns/novel", Role.REVIEWER, visit -> Parts.reply(groups(visit))),
          new Screen("POST /patterns/novel", Role.ADMIN, PatternsScreen::name),
          new Screen("GET /patterns/concepts", Role.REVIEWER, PatternsScreen::concepts));

  private static final int LINKED = 30;

  private PatternsScreen() {}

  /** A concept in a line. */
  static DomContent described(Visit visit, Words words, Concept concept) {
    return each(
        text(
            concept.telling().isEmpty()
                ? "All cases"
                : words.some(concept.telling(), Integer.MAX_VALUE)),
        small(
            text(Spelling.count(concept.cases(), "case") + " like "),
            visit.may(Role.REVIEWER)
                ? CaseScreen.linkTo(visit, concept.medoid(), concept.medoid())
                : text(concept.medoid()),
            text(
                concept.solution().isEmpty()
                    ? ""
                    : " · "
                        + Numbers.percent(concept.purity())
                        + " "
                        + words.brief(concept.solution()))));
  }

  private static Reply page(Visit visit) {
    Function<String, DomContent> loaded =
        part ->
            Parts.output(part, Parts.note("Loading…"))
                .attr("hx-get", visit.to("patterns/" + part))
                .attr("hx-trigger", "load");
    return Frame.page(
        visit,
        Frame.Tab.PATTERNS,
        "Patterns",
        Parts.heading("Patterns", "What the cases have in common, and what none of them covers."),
        Parts.card("Novel problems", Parts.output("named"), loaded.apply("novel")),
        Parts.card(
            "Concepts",
            Parts.note(
                "Cases grouped by their findings alone. Each line names what sets a concept apart"
                    + " from those beside it."),
            loaded.apply("concepts")),
        iff(visit.may(Role.ADMIN), NetworkScreen.card(visit)));
  }

  private static DomContent groups(Visit visit) {
    Reasoner reasoner = visit.reasoner();
    Words words = new Words(reasoner.domain().vocabulary());
    List<NovelGroup> groups = reasoner.novelties().groups();
    if (groups.isEmpty()) {
      return reasoner.knowledge().policy().novelty().isPresent()
          ? Parts.empty(
              "No two novel problems are alike",
              "Problems that are unlike every case are kept here until their outcome is known.")
          : Parts.empty(
              "Nothing is judged as novel yet",
              "That begins once the domain has learned, under Quality.");
    }
    return each(
        groups,
        group ->
            Parts.box(
                "event",
                p(
                    strong(Spelling.count(group.decisions().size(), "problem") + " alike "),
                    Parts.chip(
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
                                    id -> each(DecisionScreen.linkTo(visit, id, id), text(" ")))))),
                iff(
                    visit.may(Role.ADMIN),
                    form(
                            Parts.hidden("group", group.id()),
                            Parts.labelled(
                                "A new class, or a known one",
                                input()
                                    .withType("text")
                                    .withName("class")
                                    .attr("autocomplete", "off")),
                            Parts.action("Name them", visit.to("patterns/novel"), "named")
                                .attr(
                                    "hx-confirm",
                                    "Confirm all "
                                        + group.decisions().size()
                                        + " problems as this class?"))
                        .withClass("toolbar"))));
  }

  private static Reply name(Visit visit) {
    Novelties.Named named =
        visit.service().nameClass(visit.get("group"), visit.get("class"), visit.token().name());
    return Parts.reply(
        Parts.success(
            p(
                "Confirmed "
                    + Spelling.count(named.cases().size(), "problem")
                    + " as "
                    + named.name()
                    + ".")),
        Parts.warnings(
            named.left().entrySet().stream()
                .map(each -> "Left " + each.getKey() + ": " + each.getValue())
                .toList()),
        div(groups(visit)).withId("novel").attr("hx-swap-oob", "innerHTML"));
  }

  private static Reply concepts(Visit visit) {
    Reasoner reasoner = visit.reasoner();
    if (reasoner.cases().count() == 0) {
      return Parts.reply(Parts.empty("No cases yet", "Concepts form as cases arrive."));
    }
    Words words = new Words(reasoner.domain().vocabulary());
    Branch branch = reasoner.concepts().at(visit.get("path"), 1);
    return Parts.reply(
        iff(
            !branch.path().isEmpty(),
            Parts.note("Prototype · " + words.some(branch.prototype(), Integer.MAX_VALUE))),
        each(
            branch.children(),
            child ->
                child.branches() == 0
                    ? Parts.box("concept", described(visit, words, child.concept()))
                    : details(
                            summary(described(visit, words, child.concept())),
                            div(Parts.note("Loading…")))
                        .withClass("concept")
                        .attr("hx-get", visit.to("patterns/concepts", "path", child.path()))
                        .attr("hx-trigger", "toggle once")
                        .attr("hx-target", "find div")));
  }
}
