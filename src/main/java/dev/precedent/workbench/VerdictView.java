package dev.precedent.workbench;

import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;

import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Role;
import dev.precedent.model.Type;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import j2html.tags.DomContent;
import j2html.tags.specialized.ButtonTag;
import j2html.tags.specialized.DivTag;
import java.util.List;
import java.util.Optional;

/** A decision's review or outcome: what has been said, and the forms to say more. */
record VerdictView(PageRequest request, Decision decision, ValueLabels words, Fields solution) {
  private static final String OUTPUT = "verdict";

  /** Before an attribute's name, the field for a new class. */
  static final String NEW = "new:";

  DomContent card() {
    return request
        .reasoner()
        .reviews()
        .find(decision.id())
        .map(review -> Widgets.card("Review", review(review), Widgets.output(OUTPUT)))
        .or(
            () ->
                decision.process().waits().isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                        Widgets.card(
                            "Waiting",
                            each(decision.outcomes(), this::outcome),
                            new WaitsView(request, decision).controls(OUTPUT),
                            Widgets.output(OUTPUT))))
        .orElseGet(
            () ->
                Widgets.card(
                    "Outcome",
                    each(decision.outcomes(), this::outcome),
                    iff(
                        request.may(Role.CALLER)
                            && !request.reasoner().decisions().doubles(decision.id()).isEmpty(),
                        Widgets.box(
                            "actions",
                            action("Supersede the other case of this matter", "supersede"))),
                    confirmation(),
                    Widgets.output(OUTPUT)));
  }

  /** When a review is due, or that it is past that. */
  static DomContent deadline(WaitingReview review) {
    return review.escalated() != null
        ? each(Widgets.chip("Overdue", "bad"), text(" since "), Widgets.when(review.escalated()))
        : review.due() != null
            ? each(text("Due "), Widgets.when(review.due()))
            : text("No deadline");
  }

  /** Whose a review is, with the button to change that. */
  static DivTag claim(PageRequest request, WaitingReview review) {
    List<WaitingReview.Task> own = WaitsView.own(request, review);
    String claimant =
        review.tasks().stream().anyMatch(task -> request.token().name().equals(task.claimant()))
            ? request.token().name()
            : own.stream().anyMatch(task -> task.claimant() == null) ? null : review.claimant();
    boolean mine = request.token().name().equals(claimant);
    String address =
        request.to(
            "decisions/" + review.id() + (claimant == null ? "/claim" : "/release"),
            "stay",
            "yes",
            "task",
            request.get("task"));
    return Widgets.box(
            "heading",
            span(
                deadline(review),
                text(
                    claimant == null
                        ? " · Not claimed"
                        : " · Claimed by " + (mine ? "you" : claimant))),
            iff(
                request.may(claimant == null || mine ? Role.REVIEWER : Role.ADMIN)
                    && (claimant != null || !own.isEmpty()),
                Widgets.action(claimant == null ? "Claim" : "Release", address, OUTPUT)
                    .withId("claiming")
                    .withClass("small screen")))
        .withId("claim");
  }

  private DomContent review(WaitingReview review) {
    WaitsView waits = new WaitsView(request, decision);
    if (!request.may(Role.REVIEWER) || !waits.mayReview()) {
      return each(
          claim(request, review),
          waits.reviews(review),
          each(decision.outcomes(), this::outcome),
          waits.controls(OUTPUT),
          Widgets.note(
              request.may(Role.REVIEWER)
                  ? "It waits for another reviewer."
                  : "It waits for a reviewer. This page's address leads them here."));
    }
    return each(
        claim(request, review),
        waits.reviews(review),
        waits.controls(OUTPUT),
        each(decision.outcomes(), this::outcome),
        Widgets.box(
            "actions",
            iff(
                decision.solution() != null,
                action(
                        decision.holdsOutcome() ? "Accept the outcome" : "Accept the answer",
                        "accept")
                    .attr("hx-include", "#correction")
                    .withData("key", "a")
                    .withClass("primary"))),
        details(
                summary("Correct it").withData("key", "c"),
                form(
                        Widgets.hidden("form", "correction"),
                        solution.controls(),
                        newClass(),
                        reason("Reason"),
                        action("Save the correction", "correct").withClass("primary"))
                    .withId("correction"))
            .withClass("screen"),
        details(
                summary("Reject it").withData("key", "r"),
                form(
                    Widgets.note(
                        "For an answer that is wrong, when the right one is not known. No case is"
                            + " stored."),
                    reason("Reason"),
                    action("Reject the answer", "reject").withClass("danger")))
            .withClass("screen"),
        Widgets.keys("a Enter", "accept", "c", "correct", "r", "reject", "Ctrl Enter", "save"));
  }

  private DomContent confirmation() {
    if (decision.supersededBy() != null) {
      return Widgets.note("It belongs to the decision that took this one's place.");
    }
    boolean first = decision.outcomes().isEmpty();
    return each(
        iff(first, Widgets.note("None is recorded yet. Only a confirmed outcome becomes a case.")),
        iff(
            request.may(Role.CALLER),
            details(
                    summary(first ? "Record what really held" : "Record another outcome"),
                    form(
                        solution.controls(),
                        newClass(),
                        reason("Note (optional)"),
                        action("Confirm the outcome", "confirm").withClass("primary")))
                .withClass("screen")));
  }

  private DomContent outcome(Outcome outcome) {
    String retained = outcome.retained();
    return Widgets.box(
        "event",
        p(
            strong(
                Names.capitalized(outcome.verdict() + "ed")
                    + (outcome.by().isEmpty() ? "" : " by " + outcome.by())),
            text(" · "),
            Widgets.when(outcome.at())),
        iff(
            outcome.solution() != null,
            p(
                words.brief(outcome.solution())
                    + (outcome.corrects()
                        ? "; the answer had been " + words.brief(outcome.proposed())
                        : ""))),
        iff(!outcome.reason().isEmpty(), p(outcome.reason()).withClass("quote")),
        retained == null
            ? Widgets.note(
                !outcome.held().isEmpty()
                    ? outcome.held() + "."
                    : "Not kept as a case"
                        + (outcome.discarded().isEmpty() ? "." : ": " + outcome.discarded()))
            : p(
                    text("Kept as case "),
                    request.may(Role.REVIEWER)
                        ? CaseScreen.linkTo(request, retained, retained)
                        : text(retained))
                .withClass("note"),
        each(outcome.maintenance(), Widgets::note));
  }

  /** The closed categories of a solution, to which a reviewer may add a class. */
  static List<Attribute> classes(PageRequest request) {
    return request.reasoner().domain().vocabulary().solution().stream()
        .filter(
            each ->
                request.may(Role.REVIEWER)
                    && each.type() instanceof Type.Category category
                    && !category.open())
        .toList();
  }

  private DomContent newClass() {
    return each(
        classes(request),
        each ->
            Widgets.labelled(
                "Or add a new " + each.title() + " to the list",
                input().withType("text").withName(NEW + each.name())));
  }

  private ButtonTag action(String title, String verb) {
    return Widgets.action(
        title,
        request.keeping(
            "decisions/" + decision.id() + "/" + verb,
            InboxScreen.PLACE,
            "task",
            request.get("task")),
        OUTPUT);
  }

  private static DomContent reason(String title) {
    return Widgets.labelled(title, textarea().withName("reason").withRows("2"));
  }
}
