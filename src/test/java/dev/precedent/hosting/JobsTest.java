package dev.precedent.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.ImportOptions;
import dev.precedent.Job;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.Upload;
import dev.precedent.learning.LearnOptions;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Progress;
import dev.precedent.model.Role;
import dev.precedent.model.history.Event;
import dev.precedent.store.Store;
import dev.precedent.support.Background;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Waiting;
import dev.precedent.workspace.DomainFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Long work and slow rules beside decisions. A rule waits at a gate, so nothing depends on time.
 */
public class JobsTest {
  private static final Semaphore ARRIVED = new Semaphore(0);
  private static final Semaphore GATE = new Semaphore(0);
  private static final String WAIT = "dev.precedent.hosting.JobsTest.waitAtTheGate();";
  private static final Map<String, Integer> PROBLEM = Map.of("flow", 150, "head", 60);
  private static final Caller OWNER = Caller.named("owner");

  @TempDir Path path;

  /** For the rules. */
  public static void waitAtTheGate() {
    ARRIVED.release();
    GATE.acquireUninterruptibly();
  }

  @Test
  void anImportEndsWithItsReportAndIsBegunOnceForOneKey() {
    try (Service service = serve(Folder.pumps(path))) {
      service.tokens().create("job", Role.ADMIN, "");
      Caller keyed = Caller.holding(service.tokens().list().get(0), "once");
      Job job = service.jobs().importUpload(rows(50), ImportOptions.DEFAULT, keyed);

      assertThat(end(service, job).report().get("added").asInt()).isEqualTo(50);
      assertThat(service.jobs().importUpload(rows(50), ImportOptions.DEFAULT, keyed))
          .extracting(Job::id, Job::status)
          .containsExactly(job.id(), "done");
      assertThat(service.events().after(0, 99, List.of("case.imported")).items())
          .last()
          .extracting(Event::by)
          .isEqualTo("job");
      assertThat(
              end(
                      service,
                      service
                          .jobs()
                          .importUpload(
                              new Upload("bad.csv", "flow,power\nfast,1".getBytes(UTF_8)),
                              ImportOptions.DEFAULT,
                              OWNER))
                  .error())
          .contains("fast", "Nothing was imported");
    }
  }

  @Test
  void anotherNodeCancelsMaintenanceWhichThenChangesNothing() {
    try (Service service =
        serve(
            Folder.pumps(path)
                .rule(
                    "Slow",
                    "maintain",
                    "CaseAge( id == \"a\" )",
                    WAIT + " insert( new Retire( \"a\" ) );"))) {
      Job job = service.jobs().maintain(Maintenance.Mode.APPLY, OWNER);
      ARRIVED.acquireUninterruptibly();
      assertThatThrownBy(
              () -> service.jobs().condense(Condensing.IB2, Maintenance.Mode.PREVIEW, OWNER))
          .hasMessageContaining("still running");
      assertThat(end(service, service.jobs().health()).status()).isEqualTo("done");
      assertThat(Output.of("jobs", path.toString(), "--cancel", job.id()).out())
          .contains("asked to stop");
      awaitTwoBeats(job);
      GATE.release();

      assertThat(end(service, job).status()).isEqualTo("cancelled");
      assertThat(service.reasoner(OWNER).cases().get("a").id()).isEqualTo("a");
      assertThat(Output.of("jobs", path.toString()).out())
          .contains("maintenance", "changed nothing");
    }
  }

  @Test
  void aReportThatMightShowAnErasedCaseIsNotKept() {
    try (Service service =
        serve(
            Folder.pumps(path)
                .rule(
                    "Slow",
                    "maintain",
                    "CaseAge( id == \"a\" )",
                    WAIT + " insert( new Retire( \"a\" ) );"))) {
      Job job = service.jobs().maintain(Maintenance.Mode.PREVIEW, OWNER);
      ARRIVED.acquireUninterruptibly();
      service.erase("a", "owner");
      GATE.release();

      assertThat(end(service, job))
          .extracting(Job::status, Job::report)
          .containsExactly("done", null);
    }
  }

  @Test
  void aSubjectIsErasedFromRefusedRowsAndTheJobKeepsItsStatus() {
    Folder folder =
        new Folder(path)
            .with(
                "domain.yaml",
                "format: 1\n"
                    + "name: ward\n"
                    + "subject: patient\n"
                    + "problem:\n"
                    + "  patient: {type: string}\n"
                    + "  age: {type: number, range: [0, 99]}\n"
                    + "solution:\n"
                    + "  ill: {type: boolean}\n");
    Upload upload =
        new Upload("ward.csv", "patient,age,ill\nP-1,40,true\nP-22,old,true\n".getBytes(UTF_8));
    try (Service service = serve(folder)) {
      Job job =
          end(
              service,
              service.jobs().importUpload(upload, ImportOptions.DEFAULT.skippingBadRows(), OWNER));
      assertThat(job.report().toString()).contains("P-22");
      assertThatThrownBy(() -> service.eraseSubject("P-2", "owner"))
          .hasMessageContaining("nothing is stored");

      service.eraseSubject("p-22", "owner");

      assertThat(service.jobs().get(job.id()))
          .extracting(Job::status, Job::report)
          .containsExactly("done", null);
      assertThat(service.events().after(0, 99, List.of("case.imported")).items())
          .last()
          .extracting(Event::detail)
          .isEqualTo("1 added, 0 updated, 1 refused");
    }
  }

  @Test
  void workThatIsStoppedAtAnyOfItsStepsLeavesTheCasesAsTheyWere() {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      List<Case> before = reasoner.cases().page(0, 99).items();
      for (String step : List.of("Importing", "Storing")) {
        assertThatThrownBy(
                () ->
                    reasoner
                        .cases()
                        .importUpload(
                            rows(1_500), ImportOptions.DEFAULT.reporting(stoppingAt(step, 1_200))))
            .isInstanceOf(CancellationException.class);
        assertThat(reasoner.cases().page(0, 99).items()).isEqualTo(before);
      }
      reasoner.cases().importUpload(rows(60), ImportOptions.DEFAULT);
      for (Condensing method : Condensing.values()) {
        assertThatThrownBy(
                () ->
                    reasoner
                        .maintenance()
                        .reporting(stoppingAt("", 30))
                        .condense(method, Maintenance.Mode.APPLY))
            .isInstanceOf(CancellationException.class);
      }
      assertThatThrownBy(() -> reasoner.learn(LearnOptions.DEFAULT, stoppingAt("", 1)))
          .isInstanceOf(CancellationException.class);
      assertThat(reasoner.cases().page(0, 99).items()).hasSize(63);
    }
  }

  @Test
  void aSlowRetainRuleHoldsUpNoOtherWriter() {
    try (Reasoner reasoner =
        Folder.pumps(path).rule("Slow", "retain", "Confirmed()", WAIT).open()) {
      String id = reasoner.solve(PROBLEM).id();
      Background<Decision> confirming =
          Background.start(() -> reasoner.confirm(id, Map.of("power", 50)));
      ARRIVED.acquireUninterruptibly();
      reasoner.solve(PROBLEM);
      reasoner.cases().edit("b", Map.of("power", 121));
      GATE.release();

      assertThat(confirming.get().outcomes()).hasSize(1);
      assertThat(reasoner.cases().get(id).solution().get("power")).hasToString("50");
    }
  }

  /** The job's node reads a cancellation when it writes a beat. */
  private void awaitTwoBeats(Job job) {
    try (Store store = DomainFiles.store(path, "pumps", Optional.empty())) {
      Set<Long> beats = new HashSet<>();
      Waiting.until(
          () -> store.read(tables -> tables.jobs().find(job.id())).orElseThrow().beat(),
          beat -> beats.add(beat) && beats.size() > 2);
    }
  }

  private static Progress stoppingAt(String step, long count) {
    return (task, done, total) -> {
      if (task.startsWith(step) && (done >= count || task.equals("Storing"))) {
        throw new CancellationException();
      }
    };
  }

  private static Service serve(Folder folder) {
    Service service = Service.open(folder.path());
    service.publisher().publish("owner");
    return service;
  }

  private static Job end(Service service, Job job) {
    return Waiting.until(() -> service.jobs().get(job.id()), now -> !now.running());
  }

  private static Upload rows(int count) {
    return new Upload(
        "more.csv",
        IntStream.range(0, count)
            .mapToObj(i -> "r%d,%d,%d,%d,single\n".formatted(i, i % 500, i % 199, i % 40))
            .collect(joining("", "id,flow,head,power,seal\n", ""))
            .getBytes(UTF_8));
  }
}
