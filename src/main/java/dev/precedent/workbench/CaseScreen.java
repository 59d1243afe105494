package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.ul;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.CaseState;
import dev.precedent.model.Event;
import dev.precedent.model.InputException;
import dev.precedent.model.Names;
import dev.precedent.model.Origin;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
import dev.precedent.model.Value;
import dev.precedent.model.Vocabulary;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One case, to edit, with its history and its parents. Its id is in the query, since it may be any
 * text.
 */
final class CaseScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /case", Role.REVIEWER, CaseScreen::page),
          new Screen("POST /case", Role.REVIEWER, CaseScreen::save),
          new Screen("POST /case/retire", Role.REVIEWER, CaseScreen::retire),
          new Screen(
              "POST /case/restore",
              Role.REVIEWER,
              visit ->
                  new Reply.Redirect(
                      visit.to(
                          "case", "id", visit.reasoner().cases().restore(visit.get("id")).id()))));

  private CaseScreen() {}

  static DomContent linkTo(Visit visit, String id, String title) {
    return a(title).withHref(visit.to("case", "id", id));
  }

  private static Reply page(Visit visit) {
    Domain domain = visit.reasoner().domain();
    Words words = new Words(domain.vocabulary());
    List<CaseState> states = visit.reasoner().cases().history(visit.get("id"));
    CaseState last = states.get(states.size() - 1);
    Case latest = last.value();
    List<Event> events = visit.reasoner().events().about(latest.id());
    String title = "Case " + latest.id().replaceFirst("^case-(?=\\d+$)", "");
    DomContent editor =
        last.closed() != null
            ? Parts.card(
                "Retired",
                Parts.note("It is no longer cited. These were its last values."),
                p(strong(words.brief(latest.solution()))),
                p(words.some(latest.problem(), Integer.MAX_VALUE)),
                ul(each(latest.constraints().texts(), text -> li(code(text)))).withClass("bare"),
                p(latest.explanation()).withClass("quote"),
                Parts.action(
                    "Bring it back", visit.to("case/restore", "id", latest.id()), "restored"),
                Parts.output("restored"))
            : editor(visit, domain, last);
    return Frame.page(
        visit,
        Frame.Tab.CASES,
        title,
        Parts.heading(
            title,
            latest.standsFor() > 1
                ? "It stands for " + Spelling.count(latest.standsFor(), "case") + "."
                : "",
            SubjectScreen.linkFrom(visit, latest.problem()),
            Parts.linkButton("All cases", visit.to("cases"))),
        Parts.box(
            "split",
            editor,
            Parts.card(
                "History",
                each(
                    IntStream.iterate(states.size() - 1, i -> i >= 0, i -> i - 1)
                        .mapToObj(i -> state(visit, words, states, i))),
                iff(
                    !events.isEmpty(),
                    each(
                        h3("Who acted on it"),
                        ul(each(
                                events,
                                event ->
                                    li(
                                        text(
                                            Names.capitalized(event.type().replace("case.", ""))
                                                + (event.by().isEmpty() ? "" : " by " + event.by())
                                                + " · "),
                                        Parts.when(event.at()))))
                            .withClass("bare note"))))));
  }

  private static DomContent editor(Visit visit, Domain domain, CaseState state) {
    Case current = state.value();
    Vocabulary vocabulary = domain.vocabulary();
    return form(
            Parts.hidden("id", current.id()),
            Parts.hidden("revision", "" + state.revision()),
            h2("Solution"),
            new Fields(domain, vocabulary.solution(), current.solution()).controls(),
            h2("Findings"),
            new Fields(domain, vocabulary.given(), current.problem()).controls(),
            Parts.labelled(
                "Constraints, one on each line",
                textarea("\n" + String.join("\n", current.constraints().texts()))
                    .withName("constraints")
                    .withRows("" + (current.constraints().texts().size() + 1))
                    .attr("spellcheck", "false")),
            Parts.labelled(
                "Notes",
                textarea("\n" + current.explanation()).withName("explanation").withRows("3")),
            Parts.box(
                "actions",
                Parts.action("Save", visit.to("case"), "saved").withClass("primary"),
                Parts.action("Retire", visit.to("case/retire"), "saved")
                    .withClass("danger")
                    .attr(
                        "hx-confirm",
                        "Retire this case? It will no longer be cited. Its history stays.")),
            Parts.output("saved"))
        .withClass("card")
        .withData("guarded", "");
  }

  private static DomContent state(Visit visit, Words words, List<CaseState> states, int index) {
    CaseState state = states.get(index);
    Origin origin = state.origin();
    Case now = state.value();
    Case before = states.get(Math.max(0, index - 1)).value();
    List<String> changes =
        Stream.concat(
                Stream.of(before.solution(), now.solution(), before.problem(), now.problem())
                    .flatMap(values -> values.known().keySet().stream())
                    .distinct()
                    .filter(name -> !before.get(name).equals(now.get(name)))
                    .map(name -> words.change(name, before.get(name), now.get(name))),
                Stream.of(
                        before.constraints().equals(now.constraints())
                            ? ""
                            : "Constraints: " + (now.isConstrained() ? now.constraints() : "none"),
                        before.explanation().equals(now.explanation())
                            ? ""
                            : "Notes: " + now.explanation())
                    .filter(line -> !line.isEmpty()))
            .toList();
    String decision = origin.decision();
    List<String> parents =
        origin.parents().stream().filter(parent -> !parent.equals(now.id())).toList();
    boolean retired =
        state.closed() != null
            && (index == states.size() - 1 || states.get(index + 1).revision() != state.closed());
    return each(
        iff(
            retired,
            Parts.box("event", p(strong("Retired"), text(" · revision " + state.closed())))),
        Parts.box(
            "event",
            p(
                strong(Names.capitalized(origin.action())),
                text((state.by().isEmpty() ? "" : " by " + state.by()) + " · "),
                Parts.when(state.at())),
            iff(
                !now.provenance().basis().isEmpty(),
                Parts.note("Before the rules: " + words.brief(now.basis()))),
            iff(!origin.source().isEmpty(), Parts.note(origin.source())),
            decision == null
                ? text("")
                : p(text("From decision "), DecisionScreen.linkTo(visit, decision, decision)),
            iff(
                !parents.isEmpty(),
                p(
                    text("Parents:"),
                    each(parents, parent -> each(text(" "), linkTo(visit, parent, parent))))),
            ul(each(changes, change -> li(change))).withClass("bare")));
  }

  private static Reply save(Visit visit) {
    Domain domain = visit.reasoner().domain();
    Case current = visit.reasoner().cases().get(visit.get("id"));
    if (current.revision() != visit.number("revision")) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "someone has changed this case since you opened it, so nothing was saved. Open it again"
              + " in another tab to see how.");
    }
    Map<String, Value> changes =
        new Fields(domain, domain.vocabulary().given(), current.problem()).changed(visit);
    changes.putAll(
        new Fields(domain, domain.vocabulary().solution(), current.solution()).changed(visit));
    String notes = visit.get("explanation").replace("\r\n", "\n");
    visit
        .reasoner()
        .cases()
        .edit(
            current.id(),
            changes,
            notes.equals(current.explanation().replace("\r\n", "\n")) ? null : notes,
            visit.get("constraints").lines().toList());
    return new Reply.Redirect(visit.to("case", "id", current.id()));
  }

  private static Reply retire(Visit visit) {
    return new Reply.Redirect(
        visit.to("case", "id", visit.reasoner().cases().retire(visit.get("id")).id()));
  }
}
