package dev.precedent.bench;

import dev.precedent.Authoring;
import dev.precedent.Bayes;
import dev.precedent.CaseQuery;
import dev.precedent.ImpactOptions;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.evaluation.Folds;
import dev.precedent.formats.ExportFormat;
import dev.precedent.inference.InitOptions;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Progress;
import dev.precedent.model.Value;
import dev.precedent.monitoring.MonitorOptions;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One thing that a user does, through each door that offers it. An empty text is a door that does
 * not. In the texts DIR is the folder, CASES a file of cases, QUERY a file of one problem, and ID a
 * decision; a request's body follows its path, and PROBLEM there is that problem.
 *
 * @param repeats whether it is quick and changes nothing that matters, and so is timed when warm
 */
record Feature(
    String name,
    boolean repeats,
    String command,
    Consumer<Use> library,
    String request,
    String page) {
  /** What a program has at hand. */
  record Use(
      Path folder,
      Path cases,
      Map<String, Value> problem,
      Supplier<Reasoner> open,
      Supplier<String> decision) {
    Reasoner reasoner() {
      return open.get();
    }
  }

  private static final Maintenance.Mode PREVIEW = Maintenance.Mode.PREVIEW;

  /**
   * In the order in which they run. Each door's folder has had its import. "earlier" replays a
   * decision from before the edit.
   */
  static final List<Feature> ALL =
      List.of(
          once(
              "init",
              "init DIR-new --from CASES --solution fault",
              use ->
                  Reasoner.init(
                      use.folder.resolveSibling("d-new"), InitOptions.of(use.cases, "fault")),
              ""),
          once(
              "import",
              "import DIR CASES",
              use -> use.reasoner().cases().importFile(use.cases),
              "POST imports?name=NAME CASES"),
          once(
              "first",
              "retrieve DIR --queries QUERY",
              use -> use.reasoner().retrieve(use.problem),
              "POST retrievals {\"problem\":PROBLEM}"),
          new Feature(
              "retrieve",
              true,
              "retrieve DIR --queries QUERY",
              use -> use.reasoner().retrieve(use.problem),
              "POST retrievals {\"problem\":PROBLEM}",
              "POST similarity/compare?one=c1&other=c2"),
          new Feature(
              "solve",
              true,
              "solve DIR --queries QUERY",
              use -> use.reasoner().solve(use.problem),
              "POST decisions {\"problem\":PROBLEM}",
              "POST diagnose/preview?v.n0=1&v.n3=2"),
          new Feature(
              "explain",
              true,
              "explain DIR ID",
              use -> use.reasoner().decisions().explain(use.decision.get(), List.of()),
              "GET decisions/ID/explanation",
              "GET decisions/ID"),
          new Feature(
              "replay",
              true,
              "replay DIR ID",
              use -> use.reasoner().decisions().replay(use.decision.get()),
              "GET decisions/ID/replay",
              ""),
          new Feature(
              "list",
              true,
              "cases list DIR",
              use -> use.reasoner().cases().list(0, 20),
              "GET cases",
              "GET cases"),
          new Feature(
              "search",
              true,
              "",
              use -> use.reasoner().cases().search(new CaseQuery("p3", Map.of(), "", 25)),
              "",
              "GET cases?words=p3"),
          new Feature(
              "monitor",
              true,
              "monitor DIR",
              use -> use.reasoner().monitor(MonitorOptions.ALL),
              "GET monitoring",
              "GET monitor"),
          once(
              "edit",
              "cases edit DIR c3 n0=1",
              use -> use.reasoner().cases().edit("c3", Map.of("n0", 1)),
              "DELETE cases/c3"),
          new Feature(
              "earlier",
              true,
              "replay DIR ID",
              use -> use.reasoner().decisions().replay(use.decision.get()),
              "GET decisions/ID/replay",
              ""),
          once("check", "check DIR", use -> Authoring.in(use.folder).check(), ""),
          once(
              "impact",
              "impact DIR",
              use -> Authoring.in(use.folder).impact(ImpactOptions.DEFAULT, Progress.NONE),
              ""),
          once(
              "export",
              "export DIR",
              use -> use.reasoner().cases().export(Writer.nullWriter(), ExportFormat.CSV),
              ""),
          once("evaluate", "evaluate DIR", use -> use.reasoner().evaluate(Folds.of(10)), ""),
          once(
              "health",
              "health DIR",
              use -> use.reasoner().maintenance().health(),
              "GET maintenance"),
          once(
              "maintain",
              "maintain DIR",
              use -> use.reasoner().maintenance().maintain(PREVIEW),
              "POST maintenance {}"),
          once(
              "condense",
              "condense DIR",
              use -> use.reasoner().maintenance().condense(Condensing.PROTOTYPES, PREVIEW),
              ""),
          once(
              "bayes",
              "bayes fill DIR",
              use -> use.reasoner().bayes().fill(Bayes.SURE, PREVIEW),
              "GET network"),
          once(
              "concepts", "concepts DIR", use -> use.reasoner().concepts().cut(10), "GET concepts"),
          once(
              "report",
              "report DIR",
              use -> use.reasoner().report("", MonitorOptions.ALL),
              "GET report"),
          once("learn", "learn DIR", use -> use.reasoner().learn(), ""),
          once(
              "rename",
              "vocabulary rename DIR n1 speed",
              use -> use.reasoner().vocabulary().rename("n1", "speed"),
              ""),
          once("renamed", "retrieve DIR n0=1", use -> use.reasoner().retrieve(Map.of("n0", 1)), ""),
          once(
              "backup",
              "backup DIR DIR.db",
              use -> serve(use, service -> service.copyTo(use.folder + ".db")),
              ""),
          once(
              "erase",
              "erase DIR --case c5",
              use -> serve(use, service -> service.erase("c5", "")),
              "POST erasures {\"id\":\"c5\"}"));

  private static Feature once(String name, String command, Consumer<Use> library, String request) {
    return new Feature(name, false, command, library, request, "");
  }

  private static void serve(Use use, Consumer<Service> call) {
    try (Service service = Service.open(use.folder)) {
      call.accept(service);
    }
  }

  boolean isAt(String door) {
    return switch (door) {
      case "command" -> !command.isEmpty();
      case "library" -> true;
      case "api" -> !request.isEmpty();
      default -> !page.isEmpty();
    };
  }
}
