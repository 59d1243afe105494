package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;

import dev.precedent.Internals;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Role;
import dev.precedent.model.Values;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.access.Token;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a decision's process waits for and has received, and the forms that move it on. */
record WaitsView(PageRequest request, Decision decision) {
  /** The reviews that the reader's groups may give. */
  static List<WaitingReview.Task> own(PageRequest request, WaitingReview review) {
    return review.tasks().stream()
        .filter(
            task ->
                Approvals.isFor(task.groups(), request.token().name(), request.token().groups()))
        .toList();
  }

  boolean mayReview() {
    return Approvals.open(decision).stream().anyMatch(this::mayGive);
  }

  /** The reviews, unless there is just one that any reviewer may give. */
  DomContent reviews(WaitingReview review) {
    List<Wait> open = Approvals.open(decision);
    List<Wait> own = open.stream().filter(this::mayGive).toList();
    Optional<Wait> chosen =
        Stream.concat(
                own.stream().filter(wait -> wait.task().equals(request.get("task"))),
                Stream.concat(
                    own.stream()
                        .filter(wait -> request.token().name().equals(claimant(review, wait))),
                    own.stream().filter(wait -> claimant(review, wait) == null)))
            .findFirst();
    if (open.size() == 1 && open.get(0).groups().isEmpty() && decision.outcomes().isEmpty()) {
      return text("");
    }
    return ul(each(
            open,
            wait ->
                li(
                    strong(wait.name()),
                    text(
                        (wait.groups().isEmpty() ? "" : " · " + String.join(" or ", wait.groups()))
                            + (claimant(review, wait) == null
                                ? ""
                                : " · claimed by " + claimant(review, wait))),
                    chosen.equals(Optional.of(wait))
                        ? each(text(" "), Widgets.chip("Yours", "good"))
                        : iff(
                            own.contains(wait),
                            each(
                                text(" · "),
                                a("Give this one")
                                    .withHref(
                                        request.to(
                                            "decisions/" + decision.id(), "task", wait.task())))))))
        .withClass("bare");
  }

  /** The waits other than reviews. */
  DomContent controls(String output) {
    return each(
        decision.process().waits().stream()
            .filter(wait -> wait.kind() != Wait.Kind.REVIEW)
            .toList(),
        wait ->
            each(
                p("It waits for " + wait.described() + "."),
                iff(
                    request.may(Role.CALLER) && wait.kind() == Wait.Kind.CALL,
                    Widgets.box(
                        "actions",
                        Widgets.action(
                            "Call now",
                            request.to("decisions/" + decision.id() + "/resume"),
                            output))),
                request.may(Role.CALLER) && wait.kind() == Wait.Kind.MESSAGE
                    ? details(
                            summary("Enter this message"),
                            form(
                                Widgets.hidden("message:name", wait.name()),
                                findings(request, decision).controls(),
                                Widgets.action(
                                        "Send the message",
                                        request.to("decisions/" + decision.id() + "/message"),
                                        output)
                                    .withClass("primary")))
                        .withClass("screen")
                    : text("")));
  }

  /** The findings of a message's form: those that the problem still lacks. */
  static Fields findings(PageRequest request, Decision decision) {
    Domain domain = Internals.knowledge(request.reasoner(), decision).authored();
    return new Fields(
        domain,
        domain.vocabulary().given().stream()
            .filter(each -> !decision.given().get(each.name()).isKnown())
            .toList(),
        Values.NONE);
  }

  /** A card of what calls, messages and timers have given, if any has. */
  DomContent received(ValueLabels words) {
    return decision.process().tasks().isEmpty()
        ? text("")
        : Widgets.card(
            "Calls and messages",
            Widgets.grid(
                List.of("Task", "When", "Result"),
                decision.process().tasks().stream()
                    .map(
                        task ->
                            tr(
                                td(
                                    text(task.name()),
                                    small(
                                        task.kind()
                                            + (task.by().isEmpty() ? "" : " from " + task.by()))),
                                td(Widgets.when(task.at())),
                                td(
                                    text(
                                        task.error().isEmpty()
                                            ? words.some(task.findings(), Integer.MAX_VALUE)
                                            : "Error " + task.error()),
                                    small(task.note()))))));
  }

  private boolean mayGive(Wait review) {
    Token token = request.token();
    return request.may(Role.REVIEWER)
        && Approvals.isFor(review.groups(), token.name(), token.groups())
        && !Approvals.barred(decision, review).contains(Spelling.fold(token.name()));
  }

  private static @Nullable String claimant(WaitingReview review, Wait wait) {
    return review.tasks().stream()
        .filter(task -> task.id().equals(wait.task()))
        .findFirst()
        .map(WaitingReview.Task::claimant)
        .orElse(null);
  }
}
