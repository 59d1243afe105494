package dev.precedent.server;

import dev.precedent.Housekeeping;
import dev.precedent.Job;
import dev.precedent.Jobs;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Role;
import java.util.List;

/** The calls on long work in the background, and on how long things are kept. */
final class OperationRoutes {
  static final List<Route> ALL =
      List.of(
          CaseRoutes.importing(
                  Route.of("POST /jobs/imports", Role.ADMIN, "Begin an import, as a job."))
              .status(202)
              .gives(
                  Job.class,
                  call ->
                      call.service
                          .jobs()
                          .importUpload(
                              CaseRoutes.upload(call),
                              CaseRoutes.importOptions(call),
                              call.caller())),
          Route.of(
                  "POST /jobs/maintenance",
                  Role.ADMIN,
                  "Begin maintenance or its preview, as a job.")
              .takes(Requests.Upkeep.class)
              .once()
              .status(202)
              .gives(Job.class, OperationRoutes::maintain),
          Route.of("POST /jobs/health", Role.ADMIN, "Begin a report on the case base, as a job.")
              .status(202)
              .gives(Job.class, call -> call.service.jobs().health()),
          Route.of("GET /jobs", Role.ADMIN, "List the jobs, the running ones first.")
              .lists(Job.class, call -> call.service.jobs().list()),
          Route.of(
                  "GET /jobs/{id}",
                  Role.ADMIN,
                  "Tell how a job stands, with its report once it is done.")
              .gives(Job.class, call -> call.service.jobs().get(call.id())),
          Route.of(
                  "DELETE /jobs/{id}",
                  Role.ADMIN,
                  "Ask a job to stop. One that stops changes nothing.")
              .gives(Job.class, call -> call.service.jobs().cancel(call.id(), call.token.name())),
          Route.of("GET /retention", Role.ADMIN, "Tell for how many days things are kept.")
              .gives(Housekeeping.Periods.class, call -> call.service.housekeeping().periods()),
          Route.of("PATCH /retention", Role.ADMIN, "Set some of those periods; 0 is for ever.")
              .takes(Requests.Retaining.class)
              .gives(Housekeeping.Periods.class, OperationRoutes::retain));

  private OperationRoutes() {}

  private static Job maintain(Call call) {
    Requests.Upkeep body = call.body(Requests.Upkeep.class);
    Condensing method = body.condense();
    Jobs jobs = call.service.jobs();
    return method == null
        ? jobs.maintain(body.mode(), call.caller())
        : jobs.condense(method, body.mode(), call.caller());
  }

  private static Housekeeping.Periods retain(Call call) {
    Requests.Retaining body = call.body(Requests.Retaining.class);
    Housekeeping housekeeping = call.service.housekeeping();
    return housekeeping.keep(
        housekeeping.periods().with(body.decisions(), body.events(), body.replies()),
        call.token.name());
  }
}
