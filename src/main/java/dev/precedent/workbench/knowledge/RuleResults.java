package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import dev.precedent.Amendment;
import dev.precedent.authoring.CheckReport;
import dev.precedent.authoring.Impact;
import dev.precedent.authoring.TestReport;
import dev.precedent.model.Fault;
import dev.precedent.model.Numbers;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.ItemChanges;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.CaseScreen;
import dev.precedent.workbench.DecisionScreen;
import dev.precedent.workbench.PageAdvice;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What checking, testing and foreseeing say of an edit. */
final class RuleResults {
  /** So many decisions and cases are tried, which keeps it to seconds. */
  private static final int TRIED = 1_000;

  private static final int SHOWN = 20;

  private RuleResults() {}

  static DomContent check(Amendment amendment) {
    CheckReport report = amendment.check();
    return each(
        iff(
            report.problems().isEmpty(),
            Widgets.success(p("No problem in " + Spelling.count(report.rules(), "rule") + "."))),
        faults(report.problems(), "problem"),
        faults(report.warnings(), "caution"),
        Widgets.note(
            amendment.changed().isEmpty()
                ? "Nothing is edited."
                : "Edited: " + Spelling.list(amendment.changed()) + "."));
  }

  /** The reply of work that publishes; or, if the knowledge has faults, those. */
  static Reply publishing(Supplier<Reply> work) {
    try {
      return work.get();
    } catch (RuleException e) {
      return Widgets.reply(
          Widgets.alert("Nothing was published. The earlier version goes on answering."),
          faults(e.faults(), "problem"));
    }
  }

  /** The editor finds them here, and shows each at its line. */
  static DomContent faults(List<Fault> faults, String kind) {
    return ul(each(
            faults,
            fault ->
                li(
                        button(fault.file() + (fault.line() > 0 ? ":" + fault.line() : ""))
                            .withType("button")
                            .withClass("place"),
                        span(PageAdvice.worded(fault.message())))
                    .withClass(kind)
                    .withData("file", fault.file())
                    .withData("line", "" + fault.line())))
        .withClass("faults");
  }

  static DomContent test(TestReport report) {
    if (!report.problems().isEmpty()) {
      return Widgets.alert("Mend the problems above first.");
    } else if (report.scenarios().isEmpty()) {
      return Widgets.empty(
          "No scenarios",
          "Add a file such as tests/first.yaml, with a problem and the answer that you expect.");
    }
    String counts = report.passed() + " passed, " + report.failed() + " failed.";
    return each(
        report.failed() == 0 ? Widgets.success(p(counts)) : Widgets.alert(counts),
        each(
            report.scenarios().stream()
                .filter(each -> !each.passed())
                .map(each -> Widgets.list(each.name(), each.failure().lines().toList()))),
        Widgets.list(
            "No scenario fires",
            report.neverFired().stream().map(TestReport.NeverFired::rule).toList()));
  }

  static DomContent impact(PageRequest request, Amendment amendment) {
    if (!amendment.check().problems().isEmpty()) {
      return Widgets.alert("Mend the problems above first.");
    } else if (amendment.changed().isEmpty()) {
      return Widgets.empty(
          "Nothing is edited", "Edit a rule to see which answers it would change.");
    }
    Impact impact = amendment.impact(TRIED, TRIED);
    Impact.Shift accuracy = impact.accuracy();
    ValueLabels words = new ValueLabels(request.reasoner().domain().vocabulary());
    Function<Impact.Reply, String> reply =
        side ->
            side.error().isEmpty()
                ? words.brief(side.solution()) + " (" + side.status().replace('-', ' ') + ")"
                : side.error();
    List<Impact.Difference> differences =
        impact.differences().stream()
            .sorted(Comparator.comparing(each -> each.kind() != Impact.Kind.BROKEN))
            .limit(SHOWN)
            .toList();
    return each(
        Widgets.box(
            "tiles",
            accuracy == null || !impact.errors().isEmpty()
                ? text("")
                : Widgets.tile(
                    "Right",
                    Numbers.percent(accuracy.after()),
                    "Now " + Numbers.percent(accuracy.before())),
            each(
                impact.errors().entrySet(),
                each ->
                    Widgets.tile(
                        "Error of " + words.heading(each.getKey()),
                        Numbers.rounded(each.getValue().after()),
                        "Now " + Numbers.rounded(each.getValue().before()))),
            Widgets.tile("Fixed", ValueLabels.count(impact.fixed()), ""),
            Widgets.tile("Broken", ValueLabels.count(impact.broken()), ""),
            Widgets.tile("Changed", ValueLabels.count(impact.changed()), "")),
        Widgets.note(
            "Of "
                + Spelling.count(impact.decisions().tried(), "past decision")
                + ", and "
                + Spelling.count(impact.cases().tried(), "case")
                + " left out in turn."),
        Widgets.list(
            "By rule",
            impact.rules().stream()
                .filter(each -> impact.rules().size() > 1 || !each.rule().isEmpty())
                .map(
                    each ->
                        "%s: %d fixed, %d broken, %d changed"
                            .formatted(
                                each.rule().isEmpty() ? "No edited rule" : each.rule(),
                                each.fixed(),
                                each.broken(),
                                each.changed()))
                .toList()),
        iff(
            !differences.isEmpty(),
            details(
                summary(
                    differences.size() < impact.differences().size()
                        ? "The first " + SHOWN + " answers that differ"
                        : "The answers that differ"),
                each(
                    differences,
                    each ->
                        Widgets.box(
                            "event",
                            p(
                                strong(Names.capitalized(each.kind().toString()) + " "),
                                each.source().equals("case")
                                    ? CaseScreen.linkTo(request, each.id(), each.id())
                                    : DecisionScreen.linkTo(request, each.id(), each.id())),
                            p(reply.apply(each.before()) + " → " + reply.apply(each.after())),
                            each(
                                ItemChanges.between(
                                    each.before().solution(), each.after().solution()),
                                Widgets::note))))),
        Widgets.list(
            "Became redundant",
            impact.redundant().isEmpty() ? List.of() : List.of(Spelling.list(impact.redundant()))),
        Widgets.list(
            "Became pivotal",
            impact.pivotal().isEmpty() ? List.of() : List.of(Spelling.list(impact.pivotal()))),
        each(impact.notes(), Widgets::note));
  }
}
