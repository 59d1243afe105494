package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.ul;

import dev.precedent.Internals;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;

/**
 * One case, to edit, with its history and its parents. Its id is in the query, since it may be any
 * text.
 */
public final class CaseScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /case", Role.REVIEWER, CaseScreen::page),
          new Screen("POST /case", Role.REVIEWER, CaseScreen::save),
          new Screen("POST /case/retire", Role.REVIEWER, CaseScreen::retire),
          new Screen(
              "POST /case/restore",
              Role.REVIEWER,
              request ->
                  new Reply.Redirect(
                      request.to(
                          "case",
                          "id",
                          request.reasoner().cases().restore(request.get("id")).id()))));

  private CaseScreen() {}

  public static DomContent linkTo(PageRequest request, String id, String title) {
    return a(title).withHref(request.to("case", "id", id));
  }

  private static Reply page(PageRequest request) {
    Domain domain = Internals.domain(request.reasoner());
    ValueLabels words = new ValueLabels(domain.vocabulary());
    List<CaseState> states = request.showing(request.reasoner().cases().history(request.get("id")));
    CaseState last = states.get(states.size() - 1);
    Case latest = last.value();

    String title = "Case " + latest.id().replaceFirst("^case-(?=\\d+$)", "");
    DomContent editor =
        last.closed() != null
            ? Widgets.card(
                "Retired",
                Widgets.note("It is no longer cited. These were its last values."),
                p(strong(words.brief(latest.solution()))),
                p(words.some(latest.problem(), Integer.MAX_VALUE)),
                ul(each(latest.constraints().texts(), text -> li(code(text)))).withClass("bare"),
                p(latest.explanation()).withClass("quote"),
                Widgets.action(
                    "Bring it back", request.to("case/restore", "id", latest.id()), "restored"),
                Widgets.output("restored"))
            : editor(request, domain, last);
    return Frame.page(
        request,
        Frame.Tab.CASES,
        title,
        Widgets.heading(
            title,
            latest.standsFor() > 1
                ? "It stands for " + Spelling.count(latest.standsFor(), "case") + "."
                : "",
            SubjectScreen.linkFrom(request, latest.problem()),
            Widgets.linkButton("All cases", request.to("cases"))),
        Widgets.box(
            "split",
            editor,
            Widgets.card("History", new CaseHistory(request, words, states).lines())));
  }

  private static DomContent editor(PageRequest request, Domain domain, CaseState state) {
    Case current = state.value();
    Vocabulary vocabulary = domain.vocabulary();
    return form(
            Widgets.hidden("id", current.id()),
            Widgets.hidden("revision", "" + state.revision()),
            h2("Solution"),
            new Fields(domain, vocabulary.solution(), current.solution()).controls(),
            h2("Findings"),
            new Fields(domain, vocabulary.given(), current.problem()).controls(),
            Widgets.labelled(
                "Constraints, one on each line",
                textarea("\n" + String.join("\n", current.constraints().texts()))
                    .withName("constraints")
                    .withRows("" + (current.constraints().texts().size() + 1))
                    .attr("spellcheck", "false")),
            Widgets.labelled(
                "Notes",
                textarea("\n" + current.explanation()).withName("explanation").withRows("3")),
            Widgets.box(
                "actions",
                Widgets.action("Save", request.to("case"), "saved").withClass("primary"),
                Widgets.action("Retire", request.to("case/retire"), "saved")
                    .withClass("danger")
                    .attr(
                        "hx-confirm",
                        "Retire this case? It will no longer be cited. Its history stays."),
                iff(
                    request.may(Role.ADMIN),
                    Widgets.linkButton("Erase…", request.to("data", "id", current.id())))),
            Widgets.output("saved"))
        .withClass("card")
        .withData("guarded", "");
  }

  private static Reply save(PageRequest request) {
    Domain domain = Internals.domain(request.reasoner());
    Case current = request.reasoner().cases().get(request.get("id"));
    if (current.revision() != request.number("revision")) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "someone has changed this case since you opened it, so nothing was saved. Open it again"
              + " in another tab to see how.");
    }
    Map<String, Value> changes =
        new Fields(domain, domain.vocabulary().given(), current.problem()).changed(request);
    changes.putAll(
        new Fields(domain, domain.vocabulary().solution(), current.solution()).changed(request));
    String notes = request.get("explanation").replace("\r\n", "\n");
    request
        .reasoner()
        .cases()
        .edit(
            current.id(),
            changes,
            notes.equals(current.explanation().replace("\r\n", "\n")) ? null : notes,
            request.get("constraints").lines().toList());
    return new Reply.Redirect(request.to("case", "id", current.id()));
  }

  private static Reply retire(PageRequest request) {
    return new Reply.Redirect(
        request.to("case", "id", request.reasoner().cases().retire(request.get("id")).id()));
  }
}
