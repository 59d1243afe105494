package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.BlindComparisons;
import dev.precedent.Job;
import dev.precedent.Renewals;
import dev.precedent.learning.runs.LearningRun;
import dev.precedent.model.Note;
import dev.precedent.model.Role;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.renewal.BlindComparison;
import dev.precedent.renewal.BlindPair;
import dev.precedent.renewal.HeadToHead;
import dev.precedent.renewal.Renewal;
import dev.precedent.workbench.Download;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The calls on monitoring, renewals, blinded comparisons, learning runs and the auditor's report.
 */
final class MonitoringRoutes {
  record Renewing(@Nullable String candidate, @Nullable String reason) {}

  record Reasoned(@Nullable String reason) {}

  record Comparing(String first, String second, @Nullable Integer problems) {}

  record Choosing(int place, BlindPair.Choice choice) {}

  record Runs(List<LearningRun> items) {}

  record Added(int added) {}

  static final List<Route> ALL =
      List.of(
          grouping(
                  Route.of(
                      "GET /monitoring",
                      Role.CALLER,
                      "Report how the answers do on real outcomes, the alarms, and shifts in the"
                          + " problems."))
              .gives(MonitorReport.class, call -> call.reasoner().monitor(options(call))),
          grouping(Route.of("GET /report", Role.ADMIN, "Get one HTML page for an auditor."))
              .query(
                  "version",
                  "One from the history, with its own decisions; unless given, the published one"
                      + " with all decisions.")
              .gives(
                  Download.class,
                  call ->
                      Download.of(call.reasoner().report(call.query("version"), options(call)))),
          Route.of(
                  "POST /renewals",
                  Role.ADMIN,
                  "Begin a renewal, as a job. It learns its candidate, unless a version or the"
                      + " folder is named.")
              .takes(Renewing.class)
              .once()
              .status(202)
              .gives(Job.class, MonitoringRoutes::renew),
          Route.of("GET /renewals", Role.ADMIN, "List the renewals, newest first.")
              .lists(Renewal.class, call -> renewals(call).list()),
          Route.of("GET /renewals/{id}", Role.ADMIN, "Get a renewal, with its comparison.")
              .gives(Renewal.class, call -> renewals(call).get(call.number())),
          Route.of(
                  "GET /renewals/{id}/shadow",
                  Role.ADMIN,
                  "Tell what its candidate would have answered to the live decisions since it was"
                      + " made.")
              .gives(HeadToHead.class, call -> renewals(call).shadow(call.number())),
          Route.of(
                  "POST /renewals/{id}/approval",
                  Role.ADMIN,
                  "Approve a renewal. With its last approval it is published.")
              .takes(Reasoned.class)
              .gives(Renewal.class, call -> renewals(call).approve(call.number(), note(call))),
          Route.of("POST /renewals/{id}/rejection", Role.ADMIN, "Reject a renewal.")
              .takes(Reasoned.class)
              .gives(Renewal.class, call -> renewals(call).reject(call.number(), note(call))),
          Route.of(
                  "POST /renewals/{id}/undoing",
                  Role.ADMIN,
                  "Go back to the version that a renewal replaced.")
              .takes(Reasoned.class)
              .gives(Renewal.class, call -> renewals(call).undo(call.number(), note(call))),
          Route.of("POST /comparisons", Role.ADMIN, "Begin a blinded comparison of two versions.")
              .takes(Comparing.class)
              .gives(BlindComparison.class, MonitoringRoutes::compare),
          Route.of(
                  "GET /comparisons",
                  Role.ADMIN,
                  "List the blinded comparisons, with their results.")
              .lists(BlindComparison.class, call -> call.reasoner().comparisons().list()),
          Route.of("POST /comparisons/{id}/closure", Role.ADMIN, "End a blinded comparison.")
              .gives(
                  BlindComparison.class,
                  call -> call.reasoner().comparisons().close(call.number())),
          Route.of(
                  "GET /comparison-pairs",
                  Role.REVIEWER,
                  "List the next problem that you have not judged, if there is one.")
              .lists(BlindPair.class, MonitoringRoutes::next),
          Route.of(
                  "POST /comparisons/{id}/choices",
                  Role.REVIEWER,
                  "Say which side is the more useful, and list your next problem.")
              .takes(Choosing.class)
              .lists(BlindPair.class, MonitoringRoutes::choose),
          Route.of("GET /runs", Role.ADMIN, "List the learning runs, oldest first.")
              .lists(LearningRun.class, call -> renewals(call).runs()),
          Route.of("POST /runs", Role.ADMIN, "Take in the learning runs of another domain.")
              .takes(Runs.class)
              .gives(
                  Added.class,
                  call -> new Added(renewals(call).addRuns(call.body(Runs.class).items()))));

  private MonitoringRoutes() {}

  static Route.Draft onDays(Route.Draft route) {
    return route
        .query("from", "Only the decisions of this day and later, such as 2027-01-31.")
        .query("to", "Only those of this day and earlier.");
  }

  private static Route.Draft grouping(Route.Draft route) {
    return onDays(route)
        .query("period", "day, week, month, quarter or year; one that suits the days unless given.")
        .query("by", "An attribute by which to give the figures too.");
  }

  private static MonitorOptions options(Call call) {
    return MonitorOptions.parse(
        call.query("from"), call.query("to"), call.query("period"), call.query("by"));
  }

  private static Renewals renewals(Call call) {
    return call.service.renewals(call.caller());
  }

  private static Note note(Call call) {
    return new Note("", Requests.orEmpty(call.body(Reasoned.class).reason()));
  }

  private static Job renew(Call call) {
    Renewing body = call.body(Renewing.class);
    return call.service
        .jobs()
        .renew(Requests.orEmpty(body.candidate()), Requests.orEmpty(body.reason()), call.caller());
  }

  private static BlindComparison compare(Call call) {
    Comparing body = call.body(Comparing.class);
    return call.reasoner()
        .comparisons()
        .start(
            body.first(),
            body.second(),
            requireNonNullElse(body.problems(), BlindComparisons.PROBLEMS));
  }

  private static List<BlindPair> next(Call call) {
    return call.reasoner().comparisons().next().stream().toList();
  }

  private static List<BlindPair> choose(Call call) {
    Choosing body = call.body(Choosing.class);
    call.reasoner().comparisons().choose(call.number(), body.place(), body.choice());
    return next(call);
  }
}
