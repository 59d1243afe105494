package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.aside;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static java.util.stream.Collectors.joining;

import dev.precedent.Evidence;
import dev.precedent.Internals;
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
import dev.precedent.model.codecs.Days;
import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes findings, and answers as they come. Nothing is stored until they are submitted. */
final class DiagnoseScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /diagnose", Role.ASKER, DiagnoseScreen::page),
          new Screen("POST /diagnose/preview", Role.ASKER, DiagnoseScreen::preview),
          new Screen("POST /diagnose", Role.ASKER, DiagnoseScreen::submit));

  private DiagnoseScreen() {}

  private static Reply page(PageRequest request) {
    Optional<Decision> from = from(request).map(request::showing);
    Fields fields = fields(request);
    Map<String, String> contexts = Widgets.choices("", "General");
    fields.domain().contexts().forEach(context -> contexts.put(context.name(), context.name()));
    DomContent findings =
        Widgets.card(
                "Findings",
                Widgets.nonce(),
                Widgets.hidden("from", request.get("from")),
                iff(
                    contexts.size() > 1,
                    Widgets.box(
                        "fields",
                        Widgets.labelled(
                            "Context",
                            Widgets.choice(
                                "context", contexts, from.map(Decision::context).orElse(""))))),
                iff(
                    Internals.dependsOnDate(request.reasoner()),
                    Widgets.box(
                        "fields",
                        Widgets.labelled(
                            "Decide for the day (today if empty)",
                            input()
                                .withType("date")
                                .withName("decisionDate")
                                .withValue(from.map(Decision::date).orElse(""))))),
                fields.controls(),
                unlisted(fields),
                Widgets.tick("What it asks for cannot be had", "unavailable", "yes", false))
            .withId("findings");
    DomContent answer =
        aside(
                Widgets.output("answer", Widgets.note("Loading…"))
                    .attr("hx-post", request.to("diagnose/preview"))
                    .attr("hx-trigger", "load, input from:#findings delay:150ms")
                    .attr("hx-include", "#findings")
                    .attr("hx-sync", "this:replace"),
                Widgets.box(
                    "submit",
                    Widgets.labelled(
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
                        Widgets.tick("Replace the earlier decision", "replace", "yes", true)),
                    Widgets.action("Record the decision", request.to("diagnose"), "submitted")
                        .withClass("primary")
                        .withData("records", "")
                        .attr("hx-include", "#findings, .submit"),
                    Widgets.output("submitted")))
            .withClass("card side");
    return Frame.page(
        request,
        Frame.Tab.DIAGNOSE,
        "Diagnose",
        Widgets.heading(
            "Diagnose",
            "Enter what you know, and leave the rest unknown. Nothing is stored until you record"
                + " it.",
            Widgets.linkButton("Clear", request.to("diagnose"))),
        Widgets.box(
                "success banner",
                p(
                    "These findings are recorded. Recording them again, unchanged, opens that"
                        + " decision."),
                Widgets.linkButton("Start the next problem", request.to("diagnose")))
            .withId("recorded")
            .isHidden(),
        Widgets.warnings(request.reasoner().warnings()),
        Widgets.box("split", findings, answer).withData("kept", ""),
        div().withId("evidence"),
        a().withHref("#answer").withId("glance").withClass("glance"));
  }

  private static Reply preview(PageRequest request) {
    Fields fields = fields(request);
    Map<String, String> errors = fields.errors(request);
    DivTag evidence = div().withId("evidence").attr("hx-swap-oob", "true");
    if (!errors.isEmpty()) {
      return Widgets.reply(
          div(Widgets.alert(String.join("\n", errors.values())))
              .withData(
                  "invalid", errors.keySet().stream().map(Fields::name).collect(joining(" "))),
          evidence,
          glance("A finding cannot be read"));
    }
    try {
      Reasoner reasoner = placed(request, request.reasoner());
      Decision decision = reasoner.dryRun(problem(request, fields));
      Evidence behind = reasoner.decisions().evidence(decision);
      request.showing(behind.cases());
      AnswerView answer =
          new AnswerView(
              request,
              decision,
              new ValueLabels(
                  Internals.knowledge(request.reasoner(), decision).domain().vocabulary()));
      return Widgets.reply(
          answer.live(),
          glance(answer.glance()),
          evidence.with(
              iff(
                  !decision.problem().isEmpty(),
                  new EvidenceView(request, decision, behind, false).cards())));
    } catch (InputException | RuleException e) {
      // The evidence of the findings before must not stay below the message.
      return Widgets.reply(
          Widgets.alert(String.valueOf(e.getMessage())), evidence, glance("There is no answer"));
    }
  }

  /** On a phone, where the answer lies below the form, a bar keeps it in sight. */
  private static DomContent glance(String words) {
    return Widgets.replacing("glance", text(words));
  }

  private static Reply submit(PageRequest request) {
    Map<String, Value> problem = problem(request, fields(request));
    if (problem.values().stream().noneMatch(Value::isKnown)) {
      throw new InputException("enter at least one finding first.");
    }
    String reference = request.get("reference").strip();
    Optional<Decision> asked = request.get("replace").isEmpty() ? Optional.empty() : from(request);
    if (asked
        .filter(
            each ->
                !each.businessKey().equals(reference)
                    || !each.context().equals(request.get("context")))
        .isPresent()) {
      throw new InputException(
          "a decision that replaces another keeps its reference and context. For another matter,"
              + " take the tick off.");
    }
    Reasoner reasoner = placed(request, request.once());
    Decision decision =
        asked
            .map(each -> reasoner.decisions().answer(each.id(), problem))
            .orElseGet(() -> reasoner.solve(problem, reference));
    request.host().count(request.service(), decision);
    return new Reply.Redirect(request.to("decisions/" + decision.id()));
  }

  /** A place for what no list offers: a new value, or a choice such as oil|water. */
  private static DomContent unlisted(Fields fields) {
    Map<String, String> listed = Widgets.choices("", "Choose");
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
            Widgets.box(
                "fields",
                Widgets.labelled("Finding", Widgets.choice("unlisted", listed, "")),
                Widgets.labelled(
                    "Its value, or several as a|b",
                    input()
                        .withType("text")
                        .withName("unlistedValue")
                        .attr("autocomplete", "off")))));
  }

  private static Map<String, Value> problem(PageRequest request, Fields fields) {
    Map<String, Value> problem = fields.entered(request);
    String attribute = request.get("unlisted");
    if (!request.get("unlistedValue").isBlank()) {
      if (attribute.isEmpty() || problem.getOrDefault(attribute, Value.UNKNOWN).isKnown()) {
        throw new InputException(
            "for the value that a list lacks, choose a finding that is still unknown.");
      }
      problem.putAll(
          new Inputs(fields.domain())
              .lenientProblem(Map.of(attribute, request.get("unlistedValue")))
              .known());
    }
    if (!request.get("unavailable").isEmpty()
        && problem.values().stream().anyMatch(Value::isKnown)) {
      problem.putAll(placed(request, request.reasoner()).dryRun(problem).givingUp().known());
    }
    return problem;
  }

  /** The decision whose findings the form begins with. */
  private static Optional<Decision> from(PageRequest request) {
    return Optional.of(request.get("from"))
        .filter(id -> !id.isEmpty())
        .map(id -> request.reasoner().decisions().get(id));
  }

  private static Fields fields(PageRequest request) {
    Domain domain = Internals.domain(request.reasoner());
    return new Fields(
        domain,
        domain.vocabulary().given(),
        from(request)
            .map(each -> request.reasoner().decisions().renamed(each, each.restated()))
            .orElse(Values.NONE),
        true);
  }

  /** A reasoner in the form's context, and on its day. */
  private static Reasoner placed(PageRequest request, Reasoner reasoner) {
    Reasoner view = reasoner.in(request.get("context"));
    return request.get("decisionDate").isEmpty()
        ? view
        : view.on(Days.parse(request.get("decisionDate")));
  }
}
