import dev.precedent.*;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.formats.ExportFormat;
import dev.precedent.formats.ReadOptions;
import dev.precedent.imaging.Mask;
import dev.precedent.imaging.Texture;
import dev.precedent.inference.InitOptions;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.*;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.MeasureProvider;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Each call that the manual and the examples of format 1 show. It is only compiled. */
class Format1Programs {
  Path folder;
  Map<String, Object> values;

  void open() {
    Reasoner.init(folder, InitOptions.of(Path.of("cases.csv"), "fault"));
    for (Reasoner each : List.of(Reasoner.open(folder), Reasoner.open(folder, "jdbc:"), Reasoner.openReady(folder),
        Reasoner.openResources("pumps"), Reasoner.openResources("pumps", "jdbc:"))) {
      each.in("night").as(new Caller("name", "key")).close();
    }
    dev.precedent.cli.Main.main(new String[] {"--help"});
  }

  String answer(Reasoner reasoner) {
    try {
      Decision decision = reasoner.solve(values);
      Status status = reasoner.dryRun(values).status();
      Values solution = reasoner.confirm(decision.id(), values).solution();
      Value value = solution.get("hours");
      Precedent first = decision.precedents().get(0);
      List<String> warnings = reasoner.warnings();
      return Json.write(decision) + first.id() + Numbers.rounded(first.similarity()) + status + value + warnings;
    } catch (InputException | StoreException e) {
      PrecedentException general = e;
      return general.getMessage();
    } catch (RuleException e) {
      return e.faults().get(0).file() + e.faults().get(0).line();
    }
  }

  Decision converse(Reasoner reasoner) {
    Conversation conversation = reasoner.converse(values, 0.9);
    conversation.next().ifPresent(question -> conversation.answer(question.attribute(), 1));
    conversation.skip("flow");
    return conversation.decision();
  }

  List<List<Precedent>> retrieve(Reasoner reasoner) {
    Retriever retriever = reasoner.retriever(Search.DEFAULT.where("flow > 1").top(3));
    retriever.compare("a", values);
    reasoner.readProblems(folder, ReadOptions.DEFAULT, row -> row.problem());
    return List.of(reasoner.retrieve(values), reasoner.retrieve(values, 3), retriever.retrieve(values));
  }

  void review(Reasoner reasoner) {
    String id = reasoner.reviews().list().get(0).id();
    Note note = new Note("name", "reason");
    reasoner.reviews().claim(id);
    reasoner.reviews().release(id, false);
    reasoner.reviews().accept(id, note);
    reasoner.reviews().correct(id, values, note);
    reasoner.reviews().reject(id, Note.NONE);
    reasoner.reviews().reorder(id, List.of("a"));
    reasoner.reviews().fireTimers();
    reasoner.decisions().get(id).outcomes();
    reasoner.decisions().find("key", Optional.of(Status.SOLVED), 0, 10).items();
    reasoner.decisions().answer(id, values);
    reasoner.decisions().explain(id, List.of());
    reasoner.decisions().replay(id).same();
    reasoner.decisions().latest(1);
    reasoner.events().after(0, 10, List.of());
  }

  void keepCases(Reasoner reasoner, CaseQuery query, PrintWriter out) {
    Case first = reasoner.cases().list(0, 10).get(0);
    reasoner.cases().search(query);
    reasoner.cases().find(first.id()).isPresent();
    reasoner.cases().history("a");
    reasoner.cases().edit("a", values);
    reasoner.cases().edit("a", values, null, List.of("flow < 9"));
    reasoner.cases().retire("a");
    reasoner.cases().protect("a", true);
    reasoner.cases().importFile(folder).added();
    reasoner.cases().importFile(folder, ImportOptions.DEFAULT);
    reasoner.cases().export(out, ExportFormat.CSV);
    reasoner.maintenance().maintain(Maintenance.Mode.PREVIEW).proposals();
    reasoner.maintenance().condense(Condensing.NOISE, Maintenance.Mode.APPLY);
    reasoner.maintenance().change(List.of(new Change.Retire("a").because("why")), Maintenance.Mode.APPLY);
    reasoner.maintenance().undo();
    reasoner.maintenance().health();
    reasoner.vocabulary().rename("a", "b");
    reasoner.vocabulary().add("a", "{type: boolean}", "");
    reasoner.vocabulary().remove("a");
    reasoner.vocabulary().renameValues("a", List.of("x"), "y");
  }

  void study(Reasoner reasoner) {
    Evaluation evaluation = reasoner.evaluate(Folds.of(10));
    LearnReport report = reasoner.learn();
    reasoner.learn(LearnOptions.DEFAULT, Progress.NONE);
    reasoner.bayes().network();
    reasoner.bayes().fill(0.9, Maintenance.Mode.PREVIEW);
    reasoner.bayes().propose(1);
    reasoner.bayes().accept(List.of(1));
    reasoner.novelties().groups();
    reasoner.novelties().name("id", "class");
    reasoner.concepts().at("", 1);
    reasoner.concepts().cut(5);
  }

  Stream<DynamicTest> author() {
    Authoring authoring = Authoring.in(folder);
    authoring.check().problems();
    authoring.facts();
    authoring.test();
    authoring.record("id", "name", true);
    authoring.impact(ImpactOptions.DEFAULT, Progress.NONE);
    authoring.history().list();
    return dev.precedent.junit.Scenarios.in(folder);
  }

  void serve(Reasoner reasoner, PrintWriter log) {
    try (Service service = Service.open(folder);
        Server server = new Server(List.of(service), ServerOptions.DEFAULT, log)) {
      service.publisher().publish("name");
      service.tokens().create("name", Role.CALLER, "name").token();
      service.webhooks().list();
      service.erase("id", "name");
      service.copyTo("copy.db");
    }
    new dev.precedent.jbpm.DecisionHandler(reasoner);
  }

  List<Class<?>> contents() {
    return List.of(Graph.class, Sequence.class, Picture.class, Raster.class, Limits.class, Mask.class, Texture.class);
  }

  static final class Prefix implements MeasureProvider {
    public String name() {
      return "prefix";
    }

    public Measure create(Type type, Map<String, String> parameters) {
      return (query, stored) -> query.toString().startsWith(stored.toString()) ? 1 : 0;
    }
  }
}
