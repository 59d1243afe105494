package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Cases;
import dev.precedent.Erasure;
import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Maintenance;
import dev.precedent.Upload;
import dev.precedent.formats.ReadOptions;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Health;
import dev.precedent.maintenance.Proposal;
import dev.precedent.maintenance.Undone;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.Role;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.history.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** The calls on cases: reading, editing, maintaining and erasing. */
final class CaseRoutes {
  static final List<Route> ALL =
      List.of(
          Route.of("GET /cases", Role.REVIEWER, "List the current cases, in the order of import.")
              .pages(Case.class, call -> call.reasoner().cases().page(call.after(), call.limit())),
          Route.of(
                  "GET /retired-cases", Role.REVIEWER, "List the retired cases, as they last were.")
              .lists(Case.class, call -> call.reasoner().cases().retired()),
          Route.of("POST /cases", Role.REVIEWER, "Add a case, unless it conflicts with another.")
              .takes(Requests.NewCase.class)
              .once()
              .gives(Proposal.class, CaseRoutes::add),
          Route.of("GET /cases/{id}", Role.REVIEWER, "Get a current case.")
              .gives(Case.class, call -> call.reasoner().cases().get(call.id())),
          Route.of(
                  "PATCH /cases/{id}",
                  Role.REVIEWER,
                  "Change some values of a case; null makes one unknown.")
              .takes(Requests.CaseEdit.class)
              .once()
              .gives(Case.class, CaseRoutes::edit),
          Route.of("DELETE /cases/{id}", Role.REVIEWER, "Retire a case. Its history stays.")
              .once()
              .gives(Case.class, call -> call.reasoner().cases().retire(call.id())),
          Route.of(
                  "POST /cases/{id}/restoration",
                  Role.REVIEWER,
                  "Bring a retired case back, as it last was.")
              .once()
              .gives(Case.class, call -> call.reasoner().cases().restore(call.id())),
          Route.of(
                  "POST /vocabulary/values",
                  Role.REVIEWER,
                  "Add a value to a category or a set, and publish that.")
              .takes(Requests.NewValue.class)
              .gives(KnowledgeUse.class, CaseRoutes::addValue),
          Route.of(
                  "GET /cases/{id}/history", Role.REVIEWER, "List every state that a case has had.")
              .lists(CaseState.class, call -> call.reasoner().cases().history(call.id())),
          Route.of(
                  "GET /subjects/{id}",
                  Role.REVIEWER,
                  "List every case and decision of one patient or machine.")
              .gives(Subject.class, call -> call.reasoner().subject(call.id())),
          importing(
                  Route.of(
                      "POST /imports",
                      Role.ADMIN,
                      "Import a file of cases, in any format that import takes: all of it, or"
                          + " nothing."))
              .query("dryRun", "With true, nothing is stored.")
              .gives(ImportResult.class, CaseRoutes::importFile),
          Route.of("GET /maintenance", Role.ADMIN, "Report the health of the case base.")
              .gives(Health.class, call -> call.reasoner().maintenance().health()),
          Route.of(
                  "POST /maintenance",
                  Role.ADMIN,
                  "Run the maintenance rules or a method of condensing; only a preview unless"
                      + " applied.")
              .takes(Requests.Upkeep.class)
              .once()
              .gives(Batch.class, CaseRoutes::maintain),
          Route.of("POST /maintenance/undo", Role.ADMIN, "Take back the latest maintenance.")
              .once()
              .gives(Undone.class, call -> call.reasoner().maintenance().undo()),
          Route.of(
                  "POST /erasures",
                  Role.ADMIN,
                  "Erase a case with the decision that it came from, or the reverse, or all of a"
                      + " subject, for good.")
              .takes(Requests.Erasing.class)
              .gives(Erasure.class, CaseRoutes::erase));

  private CaseRoutes() {}

  private static Proposal add(Call call) {
    Requests.NewCase body = call.body(Requests.NewCase.class);
    Batch batch =
        call.reasoner()
            .maintenance()
            .change(
                List.of(
                    new Change.Add(
                        joined(body.problem(), body.solution()),
                        requireNonNullElse(body.constraints(), List.of()))),
                Maintenance.Mode.APPLY);
    if (!batch.refused().isEmpty()) {
      throw new InputException(batch.refused().get(0).reason());
    }
    return batch.proposals().get(0);
  }

  private static Case edit(Call call) {
    Requests.CaseEdit body = call.body(Requests.CaseEdit.class);
    return call.reasoner()
        .cases()
        .edit(
            call.id(),
            joined(Requests.orNone(body.problem()), Requests.orNone(body.solution())),
            body.explanation(),
            body.constraints());
  }

  /** Adds what every import takes. */
  static Route.Draft importing(Route.Draft route) {
    return route
        .query("name", "The file's name, kept as the cases' origin.")
        .query(
            "extend", "With true, the file's new values and columns join the published vocabulary.")
        .query("update", "With true, what a row has changed is applied to the case of its id.")
        .query("overwrite", "With true, it updates, and the file wins each conflict.")
        .query(
            "lookalikes", "revise or add, for a row without an id that looks like a stored case.")
        .query(
            "skipBadRows", "With true, the good rows are stored, and the others returned as CSV.")
        .query("decimal", "point or comma, where the file does not show its decimal mark.")
        .query("dates", "dmy, mdy or ymd, where it does not show the order of its dates.")
        .query("sheet", "The sheet of a workbook.")
        .query("skip", "A column that is not read. It may be repeated.")
        .query(
            "column",
            "HEADER=NAME reads a column under another header, which may give a unit. It may be"
                + " repeated.")
        .takes(byte[].class)
        .once();
  }

  private static ImportResult importFile(Call call) {
    ImportOptions options = importOptions(call);
    Cases cases = call.reasoner().cases();
    return flag(call, "dryRun")
        ? cases.preview(upload(call), options)
        : cases.importUpload(upload(call), options);
  }

  static Upload upload(Call call) {
    return new Upload(
        call.query("name").isEmpty() ? "upload" : call.query("name"), call.bytes(Call.FILE_BYTES));
  }

  static ImportOptions importOptions(Call call) {
    if (!call.query("lookalikes").matches("revise|add|")) {
      throw new InputException("lookalikes must be revise or add.");
    }
    return new ImportOptions(
        readOptions(call),
        flag(call, "extend"),
        flag(call, "update") || flag(call, "overwrite"),
        flag(call, "overwrite"),
        flag(call, "skipBadRows"),
        EnumUtils.getEnumIgnoreCase(
            ImportOptions.Lookalikes.class,
            call.query("lookalikes"),
            ImportOptions.Lookalikes.REFUSE),
        Progress.NONE);
  }

  private static ReadOptions readOptions(Call call) {
    if (!call.query("decimal").matches("point|comma|")
        || !call.query("dates").matches("dmy|mdy|ymd|")
        || !call.queries("column").stream().allMatch(each -> each.matches("[^=]+=.+"))) {
      throw new InputException(
          "decimal is point or comma, dates is dmy, mdy or ymd, and column is HEADER=NAME.");
    }
    return new ReadOptions(
        null,
        EnumUtils.getEnumIgnoreCase(Numbers.Mark.class, call.query("decimal")),
        EnumUtils.getEnumIgnoreCase(Moments.Order.class, call.query("dates")),
        call.query("sheet").isEmpty() ? null : call.query("sheet"),
        call.queries("skip"),
        call.queries("column").stream()
            .collect(
                Collectors.toMap(
                    each -> StringUtils.substringBefore(each, "="),
                    each -> StringUtils.substringAfter(each, "="),
                    (first, last) -> last)));
  }

  private static boolean flag(Call call, String name) {
    if (!call.query(name).matches("true|false|")) {
      throw new InputException(name + " must be true or false.");
    }
    return call.query(name).equals("true");
  }

  private static KnowledgeUse addValue(Call call) {
    Requests.NewValue body = call.body(Requests.NewValue.class);
    return call.service.addValue(body.attribute(), body.value(), call.token.name());
  }

  private static Erasure erase(Call call) {
    Requests.Erasing body = call.body(Requests.Erasing.class);
    if ((body.id() == null) == (body.subject() == null)) {
      throw new InputException("the body needs either \"id\" or \"subject\".");
    }
    return body.id() != null
        ? call.service.erase(body.id(), call.token.name())
        : call.service.eraseSubject(Requests.orEmpty(body.subject()), call.token.name());
  }

  private static Batch maintain(Call call) {
    Requests.Upkeep body = call.body(Requests.Upkeep.class);
    Maintenance.Mode mode = body.mode();
    Maintenance maintenance = call.reasoner().maintenance();
    return body.condense() == null
        ? maintenance.maintain(mode)
        : maintenance.condense(body.condense(), mode);
  }

  private static Map<String, JsonNode> joined(
      Map<String, JsonNode> problem, Map<String, JsonNode> solution) {
    Map<String, JsonNode> values = new LinkedHashMap<>(problem);
    solution.forEach(
        (name, value) -> {
          if (values.put(name, value) != null) {
            throw new InputException(name + " is given twice.");
          }
        });
    return values;
  }
}
