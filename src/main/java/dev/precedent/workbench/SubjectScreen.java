package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Case;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Subject;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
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

  private static final int FINDINGS = 6;

  /** One line of the timeline. */
  private record Entry(String at, DomContent what, Values problem) {}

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

  private static Reply page(PageRequest request) {
    ValueLabels words = new ValueLabels(request.reasoner().domain().vocabulary());
    Subject subject = request.showing(request.reasoner().subject(request.get("name")));
    String title = words.title(subject.attribute()) + " " + subject.name();
    return Frame.page(
        request,
        Frame.Tab.CASES,
        title,
        Widgets.heading(
            title,
            "Every case and decision, the latest first, with what changed since the one before.",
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
            Widgets.card("Timeline", timeline(request, words, subject)),
            Widgets.list("These once named it, and are now another's", subject.reassigned())));
  }

  private static DomContent timeline(PageRequest request, ValueLabels words, Subject subject) {
    Set<String> decided =
        subject.decisions().stream().map(DecisionSummary::id).collect(Collectors.toSet());
    Set<String> kept = subject.cases().stream().map(Case::id).collect(Collectors.toSet());
    List<Entry> entries = new ArrayList<>();
    Stream.concat(subject.cases().stream(), subject.retired().stream())
        .filter(each -> !decided.contains(each.id()))
        .forEach(
            each ->
                entries.add(
                    new Entry(
                        request.reasoner().cases().history(each.id()).get(0).at(),
                        each(
                            strong(words.brief(each.solution())),
                            text(" · case "),
                            CaseScreen.linkTo(request, each.id(), each.id()),
                            text(" "),
                            iff(!kept.contains(each.id()), Widgets.chip("Retired", "faded"))),
                        each.problem())));
    subject
        .decisions()
        .forEach(
            each ->
                entries.add(
                    new Entry(
                        each.created(),
                        each(
                            strong(
                                words.brief(each.overruled() ? each.outcome() : each.solution())),
                            text(" · decision "),
                            DecisionScreen.linkTo(request, each.id(), DecisionsScreen.name(each)),
                            text(" "),
                            DecisionsScreen.standing(each),
                            iff(
                                kept.contains(each.id()),
                                each(
                                    text(" · "),
                                    CaseScreen.linkTo(request, each.id(), "its case")))),
                        each.problem())));
    entries.sort(Comparator.comparing(Entry::at));
    List<DomContent> lines = new ArrayList<>();
    Values before = Values.NONE;
    for (Entry each : entries) {
      Values now = each.problem.without(List.of(subject.attribute()));
      lines.add(
          0,
          li(
              p(each.what),
              p(
                      Widgets.when(each.at),
                      text(
                          " · "
                              + (before.isEmpty()
                                  ? words.some(now, FINDINGS)
                                  : changes(words, before, now))))
                  .withClass("note")));
      before = now;
    }
    return lines.isEmpty()
        ? Widgets.note("Nothing.")
        : ol(each(lines.stream())).withClass("timeline");
  }

  private static String changes(ValueLabels words, Values before, Values now) {
    List<String> changed =
        now.known().keySet().stream()
            .filter(name -> !before.get(name).equals(now.get(name)))
            .map(name -> words.change(name, before.get(name), now.get(name)))
            .toList();
    return changed.isEmpty()
        ? "No new finding"
        : changed.stream().limit(FINDINGS).collect(joining(" · "))
            + (changed.size() > FINDINGS ? " · " + (changed.size() - FINDINGS) + " more" : "");
  }

  private static Reply erase(PageRequest request) {
    return Widgets.reply(
        ErasureView.of(request.service().eraseSubject(request.get("name"), request.by())));
  }
}
