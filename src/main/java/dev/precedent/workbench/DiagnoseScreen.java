package dev.precedent.workbench;

import static j2html.TagCreator.aside;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.summary;
import static java.util.stream.Collectors.joining;

import dev.precedent.Evidence;
import dev.precedent.Reasoner;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.RuleException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes findings, and answers as they come. Nothing is stored until they are submitted. */
final class DiagnoseScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /diagnose", Role.CALLER, DiagnoseScreen::page),
          new Screen("POST /diagnose/preview", Role.CALLER, DiagnoseScreen::preview),
          new Screen("POST /diagnose", Role.CALLER, DiagnoseScreen::submit));

  private DiagnoseScreen() {}

  private static Reply page(Visit visit) {
    Optional<Decision> from = from(visit);
    Fields fields = fields(visit);
    Map<String, String> contexts = Parts.choices("", "General");
    fields.domain().contexts().forEach(context -> contexts.put(context.name(), context.name()));
    DomContent findings =
        Parts.card(
                "Findings",
                Parts.nonce(),
                Parts.hidden("from", visit.get("from")),
                iff(
                    contexts.size() > 1,
                    Parts.box(
                        "fields",
                        Parts.labelled(
                            "Context",
                            Parts.choice(
                                "context", contexts, from.map(Decision::context).orElse(""))))),
                fields.controls(),
                unlisted(fields),
                Parts.tick("What it asks for cannot be had", "unavailable", "yes", false))
            .withId("findings");
    DomContent answer =
        aside(
                Parts.output("answer", Parts.note("Loading…"))
                    .attr("hx-post", visit.to("diagnose/preview"))
                    .attr("hx-trigger", "load, input from:#findings delay:150ms")
                    .attr("hx-include", "#findings")
                    .attr("hx-sync", "this:replace"),
                Parts.box(
                    "submit",
                    Parts.labelled(
                        "Reference (optional)",
                        input()
                            .withType("text")
                            .withName("reference")
                            .withValue(from.map(Decision::businessKey).orElse(""))
                            .withPlaceholder("An order or a file number")
                            .attr("autocomplete", "off")),
                    iff(
                        from.filter(
                                each -> each.outcomes().isEmpty() && each.supersededBy() == null)
                            .isPresent(),
                        Parts.tick("Replace the earlier decision", "replace", "yes", true)),
                    Parts.action("Record the decision", visit.to("diagnose"), "submitted")
                        .withClass("primary")
                        .attr("hx-include", "#findings, .submit"),
                    Parts.output("submitted")))
            .withClass("card side");
    return Frame.page(
        visit,
        Frame.Tab.DIAGNOSE,
        "Diagnose",
        Parts.heading(
            "Diagnose",
            "Enter what you know, and leave the rest unknown. Nothing is stored until you record"
                + " it.",
            Parts.linkButton("Clear", visit.to("diagnose"))),
        Parts.warnings(visit.reasoner().warnings()),
        Parts.box("split", findings, answer).withData("kept", ""),
        div().withId("evidence"));
  }

  private static Reply preview(Visit visit) {
    Fields fields = fields(visit);
    Map<String, String> errors = fields.errors(visit);
    DivTag evidence = div().withId("evidence").attr("hx-swap-oob", "true");
    if (!errors.isEmpty()) {
      return Parts.reply(
          div(Parts.alert(String.join("\n", errors.values())))
              .withData(
                  "invalid", errors.keySet().stream().map(Fields::name).collect(joining(" "))),
          evidence);
    }
    try {
      Reasoner reasoner = visit.reasoner().in(visit.get("context"));
      Decision decision = reasoner.dryRun(problem(visit, fields));
      Evidence behind = reasoner.decisions().evidence(decision);
      return Parts.reply(
          new AnswerView(visit, decision, new Words(behind.knowledge().domain().vocabulary()))
              .live(),
          evidence.with(
              iff(
                  !decision.problem().isEmpty(),
                  new EvidenceView(visit, decision, behind, false).cards())));
    } catch (InputException | RuleException e) {
      // The evidence of the findings before must not stay below the message.
      return Parts.reply(Parts.alert(String.valueOf(e.getMessage())), evidence);
    }
  }

  private static Reply submit(Visit visit) {
    Map<String, Value> problem = problem(visit, fields(visit));
    if (problem.values().stream().noneMatch(Value::isKnown)) {
      throw new InputException("enter at least one finding first.");
    }
    String reference = visit.get("reference").strip();
    Optional<Decision> asked = from(visit).filter(any -> !visit.get("replace").isEmpty());
    if (asked
        .filter(
            each ->
                !each.businessKey().equals(reference)
                    || !each.context().equals(visit.get("context")))
        .isPresent()) {
      throw new InputException(
          "a decision that replaces another keeps its reference and context. For another matter,"
              + " take the tick off.");
    }
    Reasoner reasoner = visit.once().in(visit.get("context"));
    Decision decision =
        asked
            .map(each -> reasoner.decisions().answer(each.id(), problem))
            .orElseGet(() -> reasoner.solve(problem, reference));
    visit.host().count(visit.service(), decision);
    return new Reply.Redirect(visit.to("decisions/" + decision.id()));
  }

  /** A place for what no list offers: a new value, or a choice such as oil|water. */
  private static DomContent unlisted(Fields fields) {
    Map<String, String> listed = Parts.choices("", "Choose");
    fields.attributes().stream()
        .filter(
            each ->
                each.type().listed().isPresent()
                    && !each.type().takesAnyText()
                    && !(each.type() instanceof Type.Tags))
        .forEach(each -> listed.put(each.name(), each.title()));
    return iff(
        listed.size() > 1,
        details(
            summary("A value that a list lacks"),
            Parts.box(
                "fields",
                Parts.labelled("Finding", Parts.choice("unlisted", listed, "")),
                Parts.labelled(
                    "Its value, or several as a|b",
                    input()
                        .withType("text")
                        .withName("unlistedValue")
                        .attr("autocomplete", "off")))));
  }

  private static Map<String, Value> problem(Visit visit, Fields fields) {
    Map<String, Value> problem = fields.entered(visit);
    String attribute = visit.get("unlisted");
    if (!visit.get("unlistedValue").isBlank()) {
      if (attribute.isEmpty() || problem.getOrDefault(attribute, Value.UNKNOWN).isKnown()) {
        throw new InputException(
            "for the value that a list lacks, choose a finding that is still unknown.");
      }
      problem.putAll(
          new Inputs(fields.domain())
              .lenientProblem(Map.of(attribute, visit.get("unlistedValue")))
              .known());
    }
    if (!visit.get("unavailable").isEmpty() && problem.values().stream().anyMatch(Value::isKnown)) {
      problem.putAll(visit.reasoner().in(visit.get("context")).dryRun(problem).givingUp().known());
    }
    return problem;
  }

  /** The decision whose findings the form begins with. */
  private static Optional<Decision> from(Visit visit) {
    return Optional.of(visit.get("from"))
        .filter(id -> !id.isEmpty())
        .map(id -> visit.reasoner().decisions().get(id));
  }

  private static Fields fields(Visit visit) {
    Domain domain = visit.reasoner().domain();
    return new Fields(
        domain,
        domain.vocabulary().given(),
        from(visit).map(Decision::given).orElse(Values.NONE),
        true);
  }
}
