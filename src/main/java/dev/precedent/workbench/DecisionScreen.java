package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Decisions;
import dev.precedent.Evidence;
import dev.precedent.Reasoner;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Attribute;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.WaitingReview;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One stored decision, and what people do with it. */
final class DecisionScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /decisions/{id}", Role.CALLER, DecisionScreen::page),
          claiming("claim", (visit, id) -> visit.reasoner().reviews().claim(id)),
          claiming(
              "release",
              (visit, id) -> visit.reasoner().reviews().release(id, visit.may(Role.ADMIN))),
          acting("accept", Role.REVIEWER, DecisionScreen::accept),
          acting("correct", Role.REVIEWER, DecisionScreen::correct),
          acting(
              "supersede",
              Role.CALLER,
              (visit, id) -> visit.reasoner().decisions().supersedeDoubles(id)),
          acting(
              "reject",
              Role.REVIEWER,
              (visit, id) -> visit.reasoner().reviews().reject(id, note(visit, Verdict.REJECT))),
          acting("confirm", Role.CALLER, DecisionScreen::confirm),
          new Screen("POST /decisions/{id}/order", Role.REVIEWER, DecisionScreen::mark));

  private DecisionScreen() {}

  static DomContent linkTo(Visit visit, String id, String title) {
    return a(title).withHref(visit.to("decisions/" + id));
  }

  private static Screen acting(String verb, Role role, BiFunction<Visit, String, ?> act) {
    return new Screen(
        "POST /decisions/{id}/" + verb,
        role,
        visit -> {
          String id = decision(visit).id();
          var unused = act.apply(visit, id);
          return new Reply.Redirect(visit.to("decisions/" + id));
        });
  }

  /**
   * On the decision's own page only the claim is shown anew, so that a correction which was begun
   * stays.
   */
  private static Screen claiming(String verb, BiFunction<Visit, String, WaitingReview> act) {
    return new Screen(
        "POST /decisions/{id}/" + verb,
        Role.REVIEWER,
        visit -> {
          WaitingReview review = act.apply(visit, visit.get("id"));
          return visit.get("stay").isEmpty()
              ? new Reply.Redirect(visit.to("decisions/" + review.id()))
              : Parts.reply(VerdictView.claim(visit, review).attr("hx-swap-oob", "true"));
        });
  }

  private static Reply page(Visit visit) {
    Decision decision = decision(visit);
    Evidence evidence = visit.reasoner().decisions().evidence(decision);
    Words words = new Words(evidence.knowledge().domain().vocabulary());
    String title =
        "Decision " + (decision.businessKey().isEmpty() ? decision.id() : decision.businessKey());
    return Frame.page(
        visit,
        Frame.Tab.DECISIONS,
        title,
        Parts.heading(
            title,
            "",
            SubjectScreen.linkFrom(visit, decision.problem()),
            Parts.linkButton("Change the findings", visit.to("diagnose", "from", decision.id())),
            Parts.linkButton("Path in the process", visit.to("process", "decision", decision.id())),
            button("Print").withType("button").withData("print", "")),
        p(
                text(
                    visit.service().name()
                        + (decision.context().isEmpty() ? "" : ", in " + decision.context())
                        + " · "),
                Parts.when(decision.created()),
                iff(
                    !decision.follows().isEmpty(),
                    each(
                        text(" · follows "),
                        linkTo(visit, decision.follows(), decision.follows()))))
            .withClass("note byline"),
        Parts.warnings(decision.warnings()),
        decision.supersededBy() == null
            ? text("")
            : Parts.box(
                "warning",
                p(
                    text("This decision was superseded. "),
                    linkTo(visit, decision.supersededBy(), "Open the one that took its place"))),
        Parts.box(
            "halves",
            Parts.card("Answer", new AnswerView(visit, decision, words).stored()),
            new VerdictView(visit, decision, words, solution(visit, decision)).card()),
        new EvidenceView(visit, decision, evidence, visit.may(Role.REVIEWER)).cards(),
        Parts.note(
            "Decision %s, from knowledge %s and revision %d of the cases. It supports a professional's judgement, and does not replace it."
                .formatted(decision.id(), decision.knowledge(), decision.revision())));
  }

  /** A confirmation would end a review, which is not a caller's to do. */
  private static Decision confirm(Visit visit, String id) {
    Decision decision = decision(visit);
    if (decision.status() == Status.NEEDS_REVIEW) {
      throw new InputException(InputException.Kind.CONFLICT, "this decision waits for a review.");
    }
    Map<String, Value> held = withNewClasses(visit, solution(visit, decision).entered(visit));
    if (held.values().stream().noneMatch(Value::isKnown)) {
      throw new InputException("say what held first.");
    }
    return prepared(visit, id, held).confirm(id, held, note(visit, Verdict.CONFIRM));
  }

  private static Reply mark(Visit visit) {
    Decision decision = decision(visit);
    Decisions decisions = visit.reasoner().decisions();
    boolean better = visit.get("mark").equals("Better");
    // Those that an order leaves out come last, so only "worse" has to name all the others.
    List<String> order =
        new ArrayList<>(
            Stream.concat(
                    decisions.evidence(decision).order().stream(),
                    EvidenceView.byShare(decision).stream()
                        .filter(each -> !better && !each.isErased())
                        .map(Precedent::id))
                .distinct()
                .filter(id -> !id.equals(visit.get("case")))
                .toList());
    order.add(better ? 0 : order.size(), visit.get("case"));
    visit.reasoner().reviews().reorder(decision.id(), order);
    return Parts.reply(
        Parts.success(
            p("Noted. It changes no answer now; the next learning takes it into account.")),
        div(new EvidenceView(visit, decision, decisions.evidence(decision), true).precedents())
            .withId("precedents")
            .attr("hx-swap-oob", "innerHTML"));
  }

  private static Decision accept(Visit visit, String id) {
    if (!visit.get("form").isEmpty() && !changes(visit).isEmpty()) {
      throw new InputException(
          "you have typed a correction. To use it, press Save the correction; to accept the answer"
              + " as it is, load the page again.");
    }
    return visit.reasoner().reviews().accept(id, note(visit, Verdict.ACCEPT));
  }

  private static Decision correct(Visit visit, String id) {
    Map<String, Value> changes = changes(visit);
    if (changes.isEmpty()) {
      throw new InputException(
          "this is the answer as it was proposed. Change a value, or accept it.");
    }
    Note note = note(visit, Verdict.CORRECT);
    return prepared(visit, id, changes).reviews().correct(id, changes, note);
  }

  private static Map<String, Value> changes(Visit visit) {
    return withNewClasses(visit, solution(visit, decision(visit)).changed(visit));
  }

  private static Map<String, Value> withNewClasses(Visit visit, Map<String, Value> values) {
    Map<String, Value> all = new LinkedHashMap<>(values);
    for (Attribute attribute : VerdictView.classes(visit)) {
      String typed = Spelling.clean(visit.get(VerdictView.NEW + attribute.name()));
      if (!typed.isEmpty()) {
        all.put(attribute.name(), new Value.Symbol(typed));
      }
    }
    return all;
  }

  /** The form's lists hold known classes only, so any other was typed as a new one. */
  private static Reasoner prepared(Visit visit, String id, Map<String, Value> solution) {
    Map<String, Value> known = new HashMap<>(solution);
    known.values().removeIf(value -> !value.isKnown());
    return visit.may(Role.REVIEWER)
        ? visit.service().withNewClasses(Caller.named(visit.token().name()), id, known)
        : visit.reasoner();
  }

  private static Note note(Visit visit, Verdict verdict) {
    String reason = visit.get("reason").replace("\r\n", "\n").strip();
    if (reason.isEmpty() && (verdict == Verdict.CORRECT || verdict == Verdict.REJECT)) {
      throw new InputException("give the reason too, for whoever meets this case next.");
    }
    return new Note("", reason);
  }

  /** A review ends under the knowledge that it began with, and a confirmation under today's. */
  private static Fields solution(Visit visit, Decision decision) {
    Reasoner reasoner = visit.reasoner();
    Domain domain =
        decision.status() == Status.NEEDS_REVIEW
            ? reasoner.decisions().evidence(decision).knowledge().authored()
            : reasoner.domain();
    Values latest =
        decision
            .outcome()
            .map(Outcome::solution)
            .orElse(requireNonNullElse(decision.solution(), Values.NONE));
    return new Fields(domain, domain.vocabulary().solution(), latest);
  }

  private static Decision decision(Visit visit) {
    return visit.reasoner().decisions().get(visit.get("id"));
  }
}
