package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Erasure;
import dev.precedent.model.Case;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.Subject;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * One patient or machine: every case and decision, and a way to erase them. Its name is in the
 * query, since it may be any text.
 */
final class SubjectScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /subject", Role.REVIEWER, SubjectScreen::page),
          new Screen("POST /subject/erase", Role.ADMIN, SubjectScreen::erase));

  private static final int FINDINGS = 4;

  private SubjectScreen() {}

  /** A link to the subject that a problem names, for those who may follow it. */
  static DomContent linkFrom(PageRequest request, Values problem) {
    return request
        .reasoner()
        .domain()
        .vocabulary()
        .subject()
        .filter(
            each -> request.may(Role.REVIEWER) && problem.get(each.name()) instanceof Value.Point)
        .map(
            each ->
                Widgets.linkButton(
                    "All of " + problem.get(each.name()),
                    request.to("subject", "name", problem.get(each.name()).toString())))
        .orElse(text(""));
  }

  /** A form that leads here, if the domain has a subject. */
  static DomContent finder(PageRequest request) {
    return request
        .reasoner()
        .domain()
        .vocabulary()
        .subject()
        .filter(each -> request.may(Role.REVIEWER))
        .<DomContent>map(
            each ->
                form(
                        Widgets.labelled(
                            each.title(), input().withType("search").withName("name").isRequired()),
                        button("Show all"))
                    .withAction(request.to("subject"))
                    .withClass("toolbar"))
        .orElse(text(""));
  }

  private static Reply page(PageRequest request) {
    ValueLabels words = new ValueLabels(request.reasoner().domain().vocabulary());
    Subject subject = request.showing(request.reasoner().subject(request.get("name")));
    String title = words.title(subject.attribute()) + " " + subject.name();
    BiFunction<Case, String, DomContent> row =
        (each, state) ->
            tr(
                Widgets.rowHeading(CaseScreen.linkTo(request, each.id(), each.id())),
                td(state),
                td(words.brief(each.solution())),
                td(
                    small(
                        words.some(
                            each.problem().without(List.of(subject.attribute())), FINDINGS))));
    Stream<DomContent> cases =
        Stream.concat(
            subject.cases().stream().map(each -> row.apply(each, "Current")),
            subject.retired().stream().map(each -> row.apply(each, "Retired")));
    return Frame.page(
        request,
        Frame.Tab.CASES,
        title,
        Widgets.heading(
            title,
            "Every case and decision, oldest first.",
            iff(
                request.may(Role.ADMIN),
                Widgets.action(
                        "Erase all", request.to("subject/erase", "name", subject.name()), "stored")
                    .withClass("danger")
                    .attr(
                        "hx-confirm",
                        "Erase every case and decision of "
                            + subject.name()
                            + "? It cannot be undone."))),
        Widgets.output(
            "stored",
            Widgets.card(
                "Cases",
                subject.cases().isEmpty() && subject.retired().isEmpty()
                    ? Widgets.note("None.")
                    : Widgets.grid(List.of("Case", "State", "Solution", "Findings"), cases)),
            Widgets.card(
                "Decisions",
                subject.decisions().isEmpty()
                    ? Widgets.note("None.")
                    : ListScreens.table(request, words, subject.decisions())),
            Widgets.list("These once named it, and are now another's", subject.reassigned())));
  }

  private static Reply erase(PageRequest request) {
    Erasure done = request.service().eraseSubject(request.get("name"), request.token().name());
    return Widgets.reply(
        Widgets.success(
            p(
                "Erased "
                    + Spelling.count(done.states(), "state")
                    + " of its cases and "
                    + Spelling.count(done.decisions().size(), "decision")
                    + "."),
            iff(!done.learning().isEmpty(), p(done.learning()))),
        Widgets.list("These files still hold them, and so may backups", done.files()),
        Widgets.list("These were kept, since they are now another's", done.reassigned()));
  }
}
