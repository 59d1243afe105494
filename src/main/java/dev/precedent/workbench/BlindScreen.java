package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.section;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.BlindComparisons;
import dev.precedent.Caller;
import dev.precedent.model.Case;
import dev.precedent.model.Role;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.renewal.BlindComparison;
import dev.precedent.renewal.BlindPair;
import dev.precedent.renewal.Renewal;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows a reviewer two unnamed sets of precedents, and an administrator what was preferred. */
final class BlindScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /comparisons", Role.REVIEWER, BlindScreen::page),
          new Screen("POST /comparisons/{id}/choice", Role.REVIEWER, BlindScreen::choose),
          new Screen("POST /comparisons", Role.ADMIN, BlindScreen::start),
          new Screen("POST /comparisons/{id}/close", Role.ADMIN, BlindScreen::close));

  private BlindScreen() {}

  /** Nothing for a reviewer who has nothing to judge. */
  static DomContent card(PageRequest request) {
    BlindComparisons comparisons = request.reasoner().comparisons();
    Optional<BlindPair> next = comparisons.next();
    return next.isEmpty() && !request.may(Role.ADMIN)
        ? text("")
        : section(
                Widgets.box(
                    "heading",
                    h2("Blinded comparison"),
                    each(
                        next.stream()
                            .map(
                                pair ->
                                    Widgets.linkButton(
                                        "Judge " + Spelling.count(pair.remaining(), "problem"),
                                        request.to("comparisons"))))),
                Widgets.note(
                    "Reviewers see two versions' precedents for one problem, unnamed and in a"
                        + " random order, and say which are the more useful."),
                request.may(Role.ADMIN) ? administration(request, comparisons.list()) : text(""))
            .withClass("card");
  }

  private static DomContent administration(PageRequest request, List<BlindComparison> all) {
    Map<String, String> versions =
        Widgets.choices(
            "current",
            "The serving version",
            "authored",
            "With nothing learned",
            "bayes",
            "Bayesian retrieval");
    request.service().renewals(Caller.holding(request.token(), "")).list().stream()
        .filter(each -> each.status() == Renewal.State.WAITING)
        .forEach(
            each -> versions.put(each.candidate(), "The candidate of renewal " + each.number()));
    return each(
        form(
                Widgets.labelled("One version", Widgets.choice("first", versions, "current")),
                Widgets.labelled("The other", Widgets.choice("second", versions, "authored")),
                Widgets.action("Begin", request.to("comparisons"), "compared"))
            .withClass("toolbar"),
        Widgets.output("compared"),
        iff(
            !all.isEmpty(),
            Widgets.grid(
                List.of("Comparison", "Judged ", "Result", "State"),
                all.stream()
                    .map(
                        each ->
                            tr(
                                Widgets.rowHeading(text(each.first() + " and " + each.second())),
                                Widgets.figureCell(each.judged() + " of " + each.problems()),
                                td(each.described()),
                                td(
                                    each.open()
                                        ? Widgets.action(
                                                "Close",
                                                request.to(
                                                    "comparisons/" + each.number() + "/close"),
                                                "compared")
                                            .withClass("small")
                                        : text("Closed")))))));
  }

  private static Reply page(PageRequest request) {
    Optional<BlindPair> next = request.reasoner().comparisons().next().map(request::showing);
    Vocabulary vocabulary = request.reasoner().domain().vocabulary();
    return Frame.page(
        request,
        Frame.Tab.MONITOR,
        "Blinded comparison",
        Widgets.heading(
            "Which precedents are the more useful?",
            next.map(pair -> "You have " + Spelling.count(pair.remaining(), "problem") + " left.")
                .orElse("")),
        next.map(
                pair ->
                    each(
                        Widgets.card("First set", side(vocabulary, pair.problem(), pair.left())),
                        Widgets.card("Second set", side(vocabulary, pair.problem(), pair.right())),
                        section(
                                Widgets.box(
                                    "actions",
                                    each(
                                        List.of(BlindPair.Choice.values()),
                                        choice ->
                                            Widgets.action(
                                                List.of(
                                                        "The first set",
                                                        "The second set",
                                                        "Neither")
                                                    .get(
                                                        List.of(BlindPair.Choice.values())
                                                            .indexOf(choice)),
                                                request.to(
                                                    "comparisons/" + pair.comparison() + "/choice",
                                                    "place",
                                                    "" + pair.place(),
                                                    "choice",
                                                    choice.toString()),
                                                "chosen"))),
                                Widgets.output("chosen"))
                            .withClass("card")))
            .orElseGet(
                () ->
                    Widgets.box(
                        "card",
                        Widgets.empty(
                            "Nothing is left to compare",
                            "An administrator sees the result under Monitor."))));
  }

  private static DomContent side(Vocabulary vocabulary, Values problem, List<Case> cases) {
    ValueLabels words = new ValueLabels(vocabulary);
    return Widgets.grid(
        Stream.concat(Stream.of("Attribute", "Problem"), cases.stream().map(Case::id)).toList(),
        Stream.concat(
                vocabulary.solution().stream(),
                vocabulary.given().stream().filter(each -> problem.get(each.name()).isKnown()))
            .map(Attribute::name)
            .map(
                name ->
                    tr(
                        Widgets.rowHeading(text(words.title(name))),
                        each(
                            Stream.concat(
                                    Stream.of(problem.get(name)),
                                    cases.stream().map(each -> each.get(name)))
                                .map(
                                    value ->
                                        td(value.isKnown() ? words.value(name, value) : ""))))));
  }

  private static Reply choose(PageRequest request) {
    request
        .reasoner()
        .comparisons()
        .choose(
            request.number("id"),
            (int) Math.min(Integer.MAX_VALUE, request.number("place")),
            BlindPair.Choice.parse(request.get("choice")));
    return new Reply.Redirect(request.to("comparisons"));
  }

  private static Reply start(PageRequest request) {
    var unused =
        request
            .reasoner()
            .comparisons()
            .start(request.get("first"), request.get("second"), BlindComparisons.PROBLEMS);
    return new Reply.Redirect(request.to("monitor"));
  }

  private static Reply close(PageRequest request) {
    var unused = request.reasoner().comparisons().close(request.number("id"));
    return new Reply.Redirect(request.to("monitor"));
  }
}
