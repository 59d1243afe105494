package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.each;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.section;
import static j2html.TagCreator.text;

import dev.precedent.Decisions;
import dev.precedent.Internals;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.Role;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import java.util.List;
import java.util.Optional;

/** The domain's own BPMN diagram; for a decision, that of its version, with its path marked. */
public final class ProcessScreen {
  public static final List<Screen> ALL =
      List.of(new Screen("GET /process", Role.CALLER, ProcessScreen::page));

  private ProcessScreen() {}

  private static Reply page(PageRequest request) {
    Decisions decisions = request.reasoner().decisions();
    Optional<Decision> decision =
        Optional.of(request.get("decision")).filter(id -> !id.isEmpty()).map(decisions::get);
    Knowledge knowledge =
        decision
            .map(each -> Internals.knowledge(request.reasoner(), each))
            .orElseGet(() -> Internals.knowledge(request.reasoner()));
    Optional<String> latest = decisions.latest(1).stream().findAny().map(DecisionSummary::id);
    return Frame.page(
        request,
        Frame.Tab.PROCESS,
        "Process",
        Widgets.heading(
            "Process",
            decision
                .map(each -> "The path of decision " + each.id() + " is marked.")
                .orElse("Every problem takes a path through this diagram."),
            decision
                .map(
                    each ->
                        Widgets.linkButton(
                            "Back to the decision", request.to("decisions/" + each.id())))
                .or(
                    () ->
                        latest.map(
                            id ->
                                Widgets.linkButton(
                                    "Mark the latest decision",
                                    request.to("process", "decision", id))))
                .orElse(text(""))),
        section(
                Widgets.scrolling(
                    Widgets.box("diagram", Widgets.note("Loading…"))
                        .withData("bpmn", knowledge.text(Knowledge.PROCESS))
                        .withData(
                            "path",
                            String.join(" ", decision.map(Decision::path).orElse(List.of())))
                        .attr("role", "img")
                        .attr("aria-label", "The BPMN diagram of the process")),
                decision
                    .map(
                        each ->
                            each(
                                Widgets.status(each.status()),
                                ol().withId("steps")
                                    .withClass("steps")
                                    .attr("aria-label", "The steps that ran")))
                    .orElse(text("")))
            .withClass("card"));
  }
}
