package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Decisions;
import dev.precedent.Evidence;
import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.Reviews;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One stored decision, and what people do with it. */
public final class DecisionScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /decisions/{id}", Role.ASKER, DecisionScreen::page),
          claiming("claim", (request, id) -> reviews(request, request.reasoner()).claim(id)),
          claiming(
              "release",
              (request, id) -> request.reasoner().reviews().release(id, request.may(Role.ADMIN))),
          acting("accept", Role.REVIEWER, DecisionScreen::accept),
          acting("correct", Role.REVIEWER, DecisionScreen::correct),
          acting(
              "supersede",
              Role.CALLER,
              (request, id) -> request.reasoner().decisions().supersedeDoubles(id)),
          acting(
              "reject",
              Role.REVIEWER,
              (request, id) ->
                  reviews(request, request.reasoner()).reject(id, note(request, Verdict.REJECT))),
          acting("confirm", Role.CALLER, DecisionScreen::confirm),
          acting("resume", Role.CALLER, (request, id) -> request.reasoner().decisions().resume(id)),
          acting("message", Role.CALLER, DecisionScreen::message),
          new Screen("POST /decisions/{id}/order", Role.REVIEWER, DecisionScreen::mark));

  private DecisionScreen() {}

  public static DomContent linkTo(PageRequest request, String id, String title) {
    return a(title).withHref(request.to("decisions/" + id));
  }

  private static Screen acting(String verb, Role role, BiFunction<PageRequest, String, ?> act) {
    return new Screen(
        "POST /decisions/{id}/" + verb,
        role,
        request -> {
          String id = decision(request).id();
          var unused = act.apply(request, id);
          return new Reply.Redirect(request.keeping("decisions/" + id, InboxScreen.PLACE));
        });
  }

  /**
   * On the decision's own page only the claim is shown anew, so that a correction which was begun
   * stays.
   */
  private static Screen claiming(String verb, BiFunction<PageRequest, String, WaitingReview> act) {
    return new Screen(
        "POST /decisions/{id}/" + verb,
        Role.REVIEWER,
        request -> {
          WaitingReview review = act.apply(request, request.get("id"));
          return request.get("stay").isEmpty()
              ? new Reply.Redirect(request.keeping("decisions/" + review.id(), InboxScreen.PLACE))
              : Widgets.reply(VerdictView.claim(request, review).attr("hx-swap-oob", "true"));
        });
  }

  private static Reply page(PageRequest request) {
    Decision decision = decision(request);
    Evidence evidence = request.reasoner().decisions().evidence(decision);
    request.showing(List.of(decision, evidence.cases()));
    ValueLabels words =
        new ValueLabels(Internals.knowledge(request.reasoner(), decision).domain().vocabulary());
    String title =
        "Decision " + (decision.businessKey().isEmpty() ? decision.id() : decision.businessKey());
    return Frame.page(
        request,
        Frame.Tab.DECISIONS,
        title,
        Widgets.heading(
            title,
            "",
            SubjectScreen.linkFrom(request, decision.problem()),
            Widgets.linkButton(
                "Change the findings", request.to("diagnose", "from", decision.id())),
            iff(
                request.may(Role.CALLER),
                Widgets.linkButton(
                    "Path in the process", request.to("process", "decision", decision.id()))),
            button("Print").withType("button").withData("print", ""),
            request.may(Role.REVIEWER) && !request.get("at").isEmpty()
                ? InboxScreen.onward(
                    request,
                    decision.status() == Status.NEEDS_REVIEW
                        && new WaitsView(request, decision).mayReview())
                : Widgets.linkButton("Next problem", request.to("diagnose"))),
        p(
                text(
                    request.service().name()
                        + (decision.context().isEmpty() ? "" : ", in " + decision.context())
                        + " · "),
                Widgets.when(decision.created()),
                iff(
                    !decision.created().startsWith(decision.date()),
                    text(" · for " + decision.date())),
                iff(
                    !decision.follows().isEmpty(),
                    each(
                        text(" · follows "),
                        linkTo(request, decision.follows(), decision.follows()))))
            .withClass("note byline"),
        Widgets.warnings(decision.warnings()),
        Widgets.warnings(earlierNames(request, decision)),
        decision.supersededBy() == null
            ? text("")
            : Widgets.box(
                "warning",
                p(
                    text("This decision was superseded. "),
                    linkTo(request, decision.supersededBy(), "Open the one that took its place"))),
        Widgets.box(
            "halves",
            Widgets.card("Answer", new AnswerView(request, decision, words).stored()),
            new VerdictView(request, decision, words, solution(request, decision)).card()),
        new WaitsView(request, decision).received(words),
        new EvidenceView(request, decision, evidence, request.may(Role.REVIEWER)).cards(),
        Widgets.note(
            "Decision %s, from knowledge %s and revision %d of the cases. It supports a professional's judgement, and does not replace it."
                .formatted(decision.id(), decision.knowledge(), decision.revision())));
  }

  private static List<String> earlierNames(PageRequest request, Decision decision) {
    Values all = decision.given().with(decision.proposal().orElse(Values.NONE).known());
    return request.reasoner().decisions().renamed(decision, all).equals(all)
        ? List.of()
        : List.of(
            "Some of its attributes or values have been renamed or removed since. It shows the"
                + " names that held when it was made, and its case gets today's.");
  }

  private static Decision confirm(PageRequest request, String id) {
    Decision decision = decision(request);

    Map<String, Value> held = withNewClasses(request, solution(request, decision).entered(request));
    if (held.values().stream().noneMatch(Value::isKnown)) {
      throw new InputException("say what held first.");
    }
    return prepared(request, id, Verdict.CONFIRM, held)
        .confirm(id, held, note(request, Verdict.CONFIRM));
  }

  private static Decision message(PageRequest request, String id) {
    return request
        .reasoner()
        .decisions()
        .send(
            id,
            request.get("message:name"),
            WaitsView.findings(request, decision(request)).entered(request));
  }

  private static Reviews reviews(PageRequest request, Reasoner reasoner) {
    return reasoner.reviews().at(request.get("task"));
  }

  private static Reply mark(PageRequest request) {
    Decision decision = request.showing(decision(request));
    Decisions decisions = request.reasoner().decisions();
    boolean better = request.get("mark").equals("Better");
    // Those that an order leaves out come last, so only "worse" has to name all the others.
    List<String> order =
        new ArrayList<>(
            Stream.concat(
                    decisions.evidence(decision).order().stream(),
                    EvidenceView.byShare(decision).stream()
                        .filter(each -> !better && !each.isErased())
                        .map(Precedent::id))
                .distinct()
                .filter(id -> !id.equals(request.get("case")))
                .toList());
    order.add(better ? 0 : order.size(), request.get("case"));
    request.reasoner().reviews().reorder(decision.id(), order);
    return Widgets.reply(
        Widgets.success(
            p("Noted. It changes no answer now; the next learning takes it into account.")),
        Widgets.replacing(
            "precedents",
            new EvidenceView(request, decision, decisions.evidence(decision), true).precedents()));
  }

  private static Decision accept(PageRequest request, String id) {
    if (!request.get("form").isEmpty() && !changes(request).isEmpty()) {
      throw new InputException(
          "you have typed a correction. To use it, press Save the correction; to accept the answer"
              + " as it is, load the page again.");
    }
    return reviews(request, request.reasoner()).accept(id, note(request, Verdict.ACCEPT));
  }

  private static Decision correct(PageRequest request, String id) {
    Map<String, Value> changes = changes(request);
    if (changes.isEmpty()) {
      throw new InputException(
          "this is the answer as it was proposed. Change a value, or accept it.");
    }
    Note note = note(request, Verdict.CORRECT);
    return reviews(request, prepared(request, id, Verdict.CORRECT, changes))
        .correct(id, changes, note);
  }

  private static Map<String, Value> changes(PageRequest request) {
    Decision decision = decision(request);
    if (decision.status() != Status.NEEDS_REVIEW) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "this review has ended meanwhile"
              + decision
                  .outcome()
                  .map(
                      last ->
                          ": "
                              + last.verdict()
                              + "ed"
                              + (last.by().isEmpty() ? "" : " by " + last.by()))
                  .orElse("")
              + ". Load the page again to see how it stands.");
    }
    return withNewClasses(request, solution(request, decision).changed(request));
  }

  private static Map<String, Value> withNewClasses(PageRequest request, Map<String, Value> values) {
    Map<String, Value> all = new LinkedHashMap<>(values);
    for (Attribute attribute : VerdictView.classes(request)) {
      String typed = Spelling.clean(request.get(VerdictView.NEW + attribute.name()));
      if (!typed.isEmpty()) {
        all.put(attribute.name(), new Value.Symbol(typed));
      }
    }
    return all;
  }

  /** The form's lists hold known classes only, so any other was typed as a new one. */
  private static Reasoner prepared(
      PageRequest request, String id, Verdict verdict, Map<String, Value> solution) {
    Map<String, Value> known = new HashMap<>(solution);
    known.values().removeIf(value -> !value.isKnown());
    return request.may(Role.REVIEWER)
        ? request.service().withNewClasses(Caller.holding(request.token(), ""), id, verdict, known)
        : request.reasoner();
  }

  private static Note note(PageRequest request, Verdict verdict) {
    String reason = request.get("reason").replace("\r\n", "\n").strip();
    if (reason.isEmpty() && verdict.overrules()) {
      throw new InputException("give the reason too, for whoever meets this case next.");
    }
    return new Note("", reason);
  }

  /** A review ends under the knowledge that it began with, and a confirmation under today's. */
  private static Fields solution(PageRequest request, Decision decision) {
    Reasoner reasoner = request.reasoner();
    Domain domain =
        decision.status() == Status.NEEDS_REVIEW
            ? Internals.knowledge(reasoner, decision).authored()
            : Internals.domain(reasoner);
    Values latest =
        decision
            .outcome()
            .filter(any -> !decision.waits())
            .map(Outcome::solution)
            .orElse(requireNonNullElse(decision.solution(), Values.NONE));
    return new Fields(domain, domain.vocabulary().solution(), latest, false, decision.nearMisses());
  }

  private static Decision decision(PageRequest request) {
    return request.reasoner().decisions().get(request.get("id"));
  }
}
