package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Decisions;
import dev.precedent.Found;
import dev.precedent.Reasoner;
import dev.precedent.Replay;
import dev.precedent.Reviews;
import dev.precedent.Search;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Page;
import dev.precedent.model.Role;
import dev.precedent.model.Verdict;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.codecs.Days;
import dev.precedent.model.explanation.Explanation;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Event;
import dev.precedent.workbench.Download;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a business process and a reviewer call. */
final class DecisionRoutes {
  /** The most precedents in one retrieval. */
  static final int MOST_PRECEDENTS = 1_000;

  static final List<Route> ALL =
      List.of(
          Route.of(
                  "POST /decisions",
                  Role.ASKER,
                  "Answer a problem, and store the decision unless it is a dry run.")
              .takes(Requests.NewDecision.class)
              .once()
              .gives(Decision.class, DecisionRoutes::decide),
          filtering(
                  Route.of(
                      "GET /decisions",
                      Role.ASKER,
                      "List decisions, newest first; for an asker, its own."))
              .pages(
                  DecisionSummary.class,
                  call ->
                      call.reasoner()
                          .decisions()
                          .find(DecisionQuery.parse(call::query), call.after(), call.limit())),
          filtering(
                  Route.of(
                      "GET /decision-export",
                      Role.REVIEWER,
                      "Export up to 100,000 decisions, each with its answer and its outcome."))
              .query("format", "csv unless given, or jsonl.")
              .gives(
                  Download.class,
                  call ->
                      Download.of(
                          call.reasoner().decisions(),
                          DecisionQuery.parse(call::query),
                          call.query("format"),
                          call::showing)),
          Route.of("GET /decisions/{id}", Role.ASKER, "Get a decision as it now stands.")
              .gives(Decision.class, call -> call.reasoner().decisions().get(call.id())),
          Route.of(
                  "POST /decisions/{id}/answers",
                  Role.ASKER,
                  "Answer a decision's questions, which makes a new decision.")
              .takes(Requests.Answers.class)
              .once()
              .gives(
                  Decision.class,
                  call ->
                      counted(
                          call,
                          call.reasoner()
                              .decisions()
                              .answer(call.id(), call.body(Requests.Answers.class).problem()))),
          Route.of(
                  "POST /decisions/{id}/messages",
                  Role.CALLER,
                  "Give a decision the message that its process waits for.")
              .takes(Requests.Message.class)
              .once()
              .gives(Decision.class, DecisionRoutes::message),
          Route.of(
                  "POST /decisions/{id}/resumption",
                  Role.CALLER,
                  "Make now the calls that a decision waits for, and fire its timers that are due.")
              .gives(Decision.class, call -> call.reasoner().decisions().resume(call.id())),
          Route.of(
                  "POST /decisions/{id}/confirmation",
                  Role.CALLER,
                  "Record what really held, for a decision that waits for no review.")
              .takes(Requests.Confirmation.class)
              .once()
              .gives(Decision.class, DecisionRoutes::confirm),
          Route.of(
                  "POST /decisions/{id}/supersession",
                  Role.CALLER,
                  "Let a decision take the place of the other cases under its business key.")
              .once()
              .gives(
                  Decision.class, call -> call.reasoner().decisions().supersedeDoubles(call.id())),
          Route.of(
                  "GET /decisions/{id}/explanation",
                  Role.REVIEWER,
                  "Get a decision with why rules did not fire.")
              .query("whyNot", "A rule's name; may be repeated.")
              .gives(
                  Explanation.class,
                  call -> call.reasoner().decisions().explain(call.id(), call.queries("whyNot"))),
          Route.of(
                  "GET /decisions/{id}/replay",
                  Role.REVIEWER,
                  "Make a decision again from its own knowledge and revision.")
              .gives(Replay.class, DecisionRoutes::replay),
          Route.of(
                  "POST /retrievals",
                  Role.CALLER,
                  "Find the most similar cases. No rule runs, and nothing is stored.")
              .takes(Requests.Retrieval.class)
              .gives(Found.class, DecisionRoutes::retrieve),
          Route.of(
                  "GET /reviews",
                  Role.REVIEWER,
                  "List the decisions that wait for a person, oldest first; for a reviewer, their"
                      + " own.")
              .query("group", "Only those that name this group.")
              .pages(
                  WaitingReview.class,
                  call ->
                      call.reasoner()
                          .reviews()
                          .of(call.query("group"))
                          .page(call.after(), call.limit())),
          Route.of("POST /decisions/{id}/claim", Role.REVIEWER, "Reserve a review.")
              .query("task", "Which, if several wait; the first of your own unless given.")
              .gives(
                  WaitingReview.class,
                  call -> call.reasoner().reviews().at(call.query("task")).claim(call.id())),
          Route.of(
                  "DELETE /decisions/{id}/claim",
                  Role.REVIEWER,
                  "Release your claim or, as an administrator, anyone's.")
              .gives(
                  WaitingReview.class,
                  call ->
                      call.reasoner()
                          .reviews()
                          .release(call.id(), call.token.role() == Role.ADMIN)),
          Route.of(
                  "POST /decisions/{id}/review",
                  Role.REVIEWER,
                  "Give the verdict on a decision that waits.")
              .takes(Requests.Review.class)
              .once()
              .gives(Decision.class, DecisionRoutes::review),
          Route.of(
                  "GET /events",
                  Role.CALLER,
                  "Follow the events of decisions, reviews and alarms, oldest first.")
              .query("type", "Only those whose type begins so; may be repeated.")
              .pages(Event.class, DecisionRoutes::events));

  private DecisionRoutes() {}

  private static Decision decide(Call call) {
    Requests.NewDecision body = call.body(Requests.NewDecision.class);
    Reasoner today = call.reasoner().in(Requests.orEmpty(body.context()));
    Reasoner reasoner = body.date() == null ? today : today.on(Days.parse(body.date()));
    return requireNonNullElse(body.dryRun(), false)
        ? reasoner.dryRun(body.problem())
        : counted(call, reasoner.solve(body.problem(), Requests.orEmpty(body.businessKey())));
  }

  /** The reply is a decision that is not stored, but it shows all of the one that is. */
  private static Replay replay(Call call) {
    Decisions decisions = call.reasoner().decisions();
    return decisions.replay(call.showing(decisions.get(call.id())).id());
  }

  private static Decision counted(Call call, Decision decision) {
    call.metrics.decision(call.service.name(), decision.status());
    return decision;
  }

  private static Decision message(Call call) {
    Requests.Message body = call.body(Requests.Message.class);
    return call.reasoner()
        .decisions()
        .send(call.id(), body.name(), Requests.orNone(body.findings()));
  }

  private static Decision confirm(Call call) {
    Requests.Confirmation body = call.body(Requests.Confirmation.class);
    return prepared(call, Verdict.CONFIRM, body.newClass(), Requests.orNone(body.solution()))
        .confirm(
            call.id(),
            Requests.orNone(body.solution()),
            new Note("", Requests.orEmpty(body.reason())));
  }

  private static Decision review(Call call) {
    Requests.Review body = call.body(Requests.Review.class);
    Map<String, JsonNode> solution = Requests.orNone(body.solution());
    if (body.verdict() != Requests.Judgement.CORRECT && !solution.isEmpty()) {
      throw new InputException("only the verdict correct takes a solution.");
    }
    Note note = new Note("", Requests.orEmpty(body.reason()));
    Reviews reviews =
        prepared(call, Verdict.CORRECT, body.newClass(), solution)
            .reviews()
            .at(Requests.orEmpty(body.task()));
    return switch (body.verdict()) {
      case ACCEPT -> reviews.accept(call.id(), note);
      case CORRECT -> reviews.correct(call.id(), solution, note);
      case REJECT -> reviews.reject(call.id(), note);
    };
  }

  private static Reasoner prepared(
      Call call, Verdict verdict, @Nullable Boolean newClass, Map<String, JsonNode> solution) {
    if (!requireNonNullElse(newClass, false)) {
      return call.reasoner();
    } else if (!call.caller().reviews()) {
      throw new HttpError(403, "a new class is a reviewer's to add.");
    }
    return call.service.withNewClasses(call.caller(), call.id(), verdict, solution);
  }

  private static Found retrieve(Call call) {
    Requests.Retrieval body = call.body(Requests.Retrieval.class);
    Integer k = body.k();
    if (k != null && (k < 1 || k > MOST_PRECEDENTS)) {
      throw new InputException("k must be from 1 to " + MOST_PRECEDENTS + ".");
    }
    Search search =
        (k == null ? Search.DEFAULT : Search.DEFAULT.top(k))
            .where(Requests.orEmpty(body.where()))
            .atLeast(requireNonNullElse(body.least(), 0.0));
    boolean approximate = requireNonNullElse(body.approximate(), false);
    return call.reasoner()
        .in(Requests.orEmpty(body.context()))
        .retriever(approximate ? search.approximately() : search)
        .find(body.problem());
  }

  private static Page<Event> events(Call call) {
    List<String> business = Event.typesFrom(Event.BUSINESS);
    List<String> types =
        call.queries("type").isEmpty() ? business : Event.typesFrom(call.queries("type"));
    if (!business.containsAll(types)) {
      throw new InputException(
          "the feed has only the events of decisions, reviews and alarms; the audit log has all.");
    }
    return call.service.events().after(call.after(), call.limit(), types);
  }

  private static Route.Draft filtering(Route.Draft route) {
    return MonitoringRoutes.onDays(route)
        .query("businessKey", "Only those under this key.")
        .query("reference", "Only those whose key holds this text, in any letter case.")
        .query("subject", "Only those of this patient or machine.")
        .query("status", "Only those that now have this status.")
        .query("rule", "Only those in which this rule fired.")
        .query("reviewer", "Only those on which this person gave a verdict or an outcome.");
  }
}
