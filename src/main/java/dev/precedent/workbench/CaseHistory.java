package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import dev.precedent.model.Case;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Event;
import dev.precedent.model.history.Origin;
import dev.precedent.model.words.Names;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What happened to a case: one line for each change, with who made it and when. */
record CaseHistory(PageRequest request, ValueLabels words, List<CaseState> states) {
  /** The events that write no state. */
  private static final Set<String> GUARDS = Set.of("case.protected", "case.unprotected");

  private record Line(String at, DomContent content) {}

  /** The latest first. */
  DomContent lines() {
    List<Event> events = request.reasoner().events().about(states.get(0).value().id());
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      CaseState state = states.get(i);
      lines.add(
          line(
              state.origin().action(),
              state.by(),
              state.at(),
              particulars(state, states.get(Math.max(0, i - 1)).value())));
      if (state.closed() != null
          && (i == states.size() - 1 || states.get(i + 1).revision() != state.closed())) {
        lines.add(line("retired", state.closedBy(), state.closedAt(), text("")));
      }
    }
    events.stream()
        .filter(each -> GUARDS.contains(each.type()))
        .forEach(
            each ->
                lines.add(line(each.type().replace("case.", ""), each.by(), each.at(), text(""))));
    lines.sort(Comparator.comparing(Line::at));
    Collections.reverse(lines);
    return ol(each(lines, Line::content)).withClass("timeline");
  }

  private static Line line(String action, String by, String at, DomContent particulars) {
    return new Line(
        at,
        li(
            p(
                strong(Names.capitalized(action)),
                text((by.isEmpty() ? "" : " by " + by) + " · "),
                Widgets.when(at)),
            particulars));
  }

  private DomContent particulars(CaseState state, Case before) {
    Origin origin = state.origin();
    Case now = state.value();
    String decision = origin.decision();
    List<String> parents =
        origin.parents().stream().filter(parent -> !parent.equals(now.id())).toList();
    return each(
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
                each(
                    parents,
                    parent -> each(text(" "), CaseScreen.linkTo(request, parent, parent))))),
        each(changes(before, now), change -> p(change)));
  }

  private List<String> changes(Case before, Case now) {
    return Stream.concat(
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
  }
}
