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

import dev.precedent.Internals;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Event;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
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
              request ->
                  new Reply.Redirect(
                      request.to(
                          "case",
                          "id",
                          request.reasoner().cases().restore(request.get("id")).id()))));

  private CaseScreen() {}

  static DomContent linkTo(PageRequest request, String id, String title) {
    return a(title).withHref(request.to("case", "id", id));
  }

  private static Reply page(PageRequest request) {
    Domain domain = Internals.domain(request.reasoner());
    ValueLabels words = new ValueLabels(domain.vocabulary());
    List<CaseState> states = request.showing(request.reasoner().cases().history(request.get("id")));
    CaseState last = states.get(states.size() - 1);
    Case latest = last.value();
    List<Event> events = request.reasoner().events().about(latest.id());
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
            Widgets.card(
                "History",
                each(
                    IntStream.iterate(states.size() - 1, i -> i >= 0, i -> i - 1)
                        .mapToObj(i -> state(request, words, states, i))),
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
                                        Widgets.when(event.at()))))
                            .withClass("bare note"))))));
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
                        "Retire this case? It will no longer be cited. Its history stays.")),
            Widgets.output("saved"))
        .withClass("card")
        .withData("guarded", "");
  }

  private static DomContent state(
      PageRequest request, ValueLabels words, List<CaseState> states, int index) {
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
            Widgets.box("event", p(strong("Retired"), text(" · revision " + state.closed())))),
        Widgets.box(
            "event",
            p(
                strong(Names.capitalized(origin.action())),
                text((state.by().isEmpty() ? "" : " by " + state.by()) + " · "),
                Widgets.when(state.at())),
            iff(
                !now.provenance().basis().isEmpty(),
                Widgets.note("Before the rules: " + words.brief(now.basis()))),
            iff(!origin.source().isEmpty(), Widgets.note(origin.source())),
            decision == null
                ? text("")
                : p(text("From decision "), DecisionScreen.linkTo(request, decision, decision)),
            iff(
                !parents.isEmpty(),
                p(
                    text("Parents:"),
                    each(parents, parent -> each(text(" "), linkTo(request, parent, parent))))),
            ul(each(changes, change -> li(change))).withClass("bare")));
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
