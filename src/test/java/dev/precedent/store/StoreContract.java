package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.CaseQuery;
import dev.precedent.Erasure;
import dev.precedent.Housekeeping;
import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Maintenance;
import dev.precedent.Publisher;
import dev.precedent.Reasoner;
import dev.precedent.Replay;
import dev.precedent.Service;
import dev.precedent.Sources;
import dev.precedent.Upload;
import dev.precedent.Webhooks;
import dev.precedent.maintenance.Batch;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Note;
import dev.precedent.model.Page;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.access.Token;
import dev.precedent.model.access.Webhook;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Event;
import dev.precedent.model.history.Origin;
import dev.precedent.model.history.Restoration;
import dev.precedent.support.Background;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every kind of database must do. Two reasoners on one store stand for two nodes. */
abstract class StoreContract {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 150, "head", 60, "fluid", "water");
  private static final String REVIEWED =
      Folder.PUMPS + "revise: {reviewUncalibrated: true, deadline: 1 s}\n";

  @TempDir Path path;
  private Folder folder;
  String url;

  /** The URL of an empty store. */
  abstract String newStore();

  Reasoner open() {
    return Reasoner.open(path, url);
  }

  Service service() {
    return Service.open(path, url);
  }

  @BeforeEach
  void makeADomainWhoseAnswersAreAllReviewed() {
    url = newStore();
    folder =
        Folder.pumps(path)
            .with("domain.yaml", REVIEWED)
            .rule(
                "Plus",
                "adapt",
                "Precedent( solution.power != null, $s : solution )",
                "$s.setPower( $s.getPower() + 1 );");
  }

  @Test
  void aDecisionIsReadAndReplayedAsItWasWhateverChangedSince() {
    Decision decision;
    try (Reasoner reasoner = open()) {
      decision = reasoner.solve(PROBLEM, "order 'ü' 7");
    }
    folder
        .with("domain.yaml", Folder.PUMPS.replace("weight: 2", "weight: 9"))
        .with("rules/Plus.drl", "");
    try (Reasoner reasoner = open()) {
      reasoner.cases().edit("a", Map.of("flow", 1, "power", 2));
      reasoner.cases().retire("b");
      reasoner.vocabulary().renameValues("seal", List.of("single"), "simple");
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      reasoner.reviews().correct(decision.id(), Map.of("power", 5), Note.NONE);
      reasoner.reviews().reorder(decision.id(), List.of("b"));

      Replay replay = reasoner.decisions().replay(decision.id());

      assertThat(replay.differences()).isEmpty();
      assertThat(replay.decision().solution()).isEqualTo(decision.solution());
      assertThat(reasoner.solve(PROBLEM).precedents())
          .extracting(Precedent::id)
          .containsExactlyInAnyOrder("a", "c", decision.id());
      assertThat(reasoner.decisions().find("order 'ü' 7", Optional.of(Status.SOLVED), 0, 5).items())
          .map(DecisionSummary::id)
          .containsExactly(decision.id());
    }
  }

  @Test
  void twoNodesWinEachReviewOnceAndAFollowerMissesNoCaseOrEvent() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Future<Reasoner> opening = threads.submit(this::open);
    try (Reasoner one = open();
        Reasoner other = opening.get()) {
      List<Future<Integer>> wins = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        Map<String, Object> problem = Map.of("flow", 100 + i, "head", 50);
        Future<String> id = threads.submit(() -> one.solve(problem).id());
        Stream.of(one, other)
            .forEach(node -> wins.add(threads.submit(() -> accept(node, id.get()))));
      }
      List<Event> followed = new ArrayList<>();
      long next = 0;
      for (boolean last = false; !last; ) {
        last = wins.stream().allMatch(Future::isDone);
        Page<Event> page = other.events().after(next, 1000, List.of("review.accepted"));
        followed.addAll(page.items());
        next = page.next();
        assertThat(other.retrieve(PROBLEM, 100).size()).isGreaterThanOrEqualTo(3 + followed.size());
      }

      int won = 0;
      for (Future<Integer> win : wins) {
        won += win.get();
      }
      assertThat(won).isEqualTo(30);
      assertThat(followed).hasSize(30).map(Event::decision).doesNotHaveDuplicates();
      assertThat(Stream.of(one, other).map(node -> node.retrieve(PROBLEM, 100).size()))
          .containsOnly(33);
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aKeyTakesEffectOnceEvenWhenItsRepeatsRace() {
    Caller caller = new Caller("engine", "first");
    try (Reasoner one = open();
        Reasoner other = open()) {
      List<Decision> racing =
          Stream.of(one, one, one, other, other, other)
              .map(node -> Background.start(() -> node.as(caller).solve(PROBLEM)))
              .toList()
              .stream()
              .map(Background::get)
              .toList();
      Decision first = racing.get(0);
      Supplier<Decision> verdict =
          () ->
              other
                  .as(caller.once("verdict"))
                  .reviews()
                  .correct(first.id(), Map.of("power", 9), Note.NONE);

      assertThat(racing).containsOnly(first);
      assertThat(verdict.get()).isEqualTo(verdict.get());
      assertThat(one.as(caller).solve(new TreeMap<>(PROBLEM))).isEqualTo(first);
      assertThat(one.decisions().latest(9)).hasSize(1);
      assertThatThrownBy(() -> one.as(caller).solve(Map.of("flow", 1)))
          .extracting("kind")
          .isEqualTo(InputException.Kind.KEY_REUSED);
      assertThat(one.as(new Caller("another", "first")).solve(PROBLEM).id())
          .isNotEqualTo(first.id());
      Supplier<Batch> adding =
          () ->
              one.as(caller.once("add"))
                  .maintenance()
                  .change(
                      List.of(new Change.Add(Map.of("flow", 7, "power", 1))),
                      Maintenance.Mode.APPLY);
      assertThat(adding.get()).isEqualTo(adding.get());
      assertThat(one.cases().count()).isEqualTo(5);
    }
  }

  @Test
  void aDeadlineEscalatesOnceAcrossNodesAndRestartsAndFreesTheClaim() {
    String late;
    try (Reasoner reasoner = open()) {
      late = reasoner.solve(PROBLEM).id();
      reasoner.as(Caller.named("ann")).reviews().claim(late);
      assertThatThrownBy(() -> reasoner.reviews().accept(late, new Note("bob", "")))
          .hasMessageContaining("ann has claimed");
      reasoner.reviews().reject(reasoner.solve(PROBLEM).id(), Note.NONE);
    }
    try (Reasoner one = open();
        Reasoner other = open()) {
      AtomicInteger fired = new AtomicInteger();
      Waiting.until(
          () ->
              fired.addAndGet(
                  Stream.of(one, other)
                      .parallel()
                      .mapToInt(node -> node.reviews().fireTimers())
                      .sum()),
          count -> count > 0);

      assertThat(fired.get() + one.reviews().fireTimers()).isEqualTo(1);
      assertThat(one.reviews().list())
          .singleElement()
          .matches(
              review ->
                  review.escalated() != null && review.claimant() == null && review.due() == null);
      assertThat(other.reviews().accept(late, new Note("bob", "")).path())
          .containsSubsequence("review", "escalate", "judged", "retained");
      assertThat(
              one.events().after(0, 99, List.of("review.")).items().stream()
                  .filter(event -> event.decision().equals(late))
                  .map(event -> event.type() + " " + event.by()))
          .containsExactly(
              "review.requested ",
              "review.claimed ann",
              "review.escalated ",
              "review.accepted bob");
    }
  }

  @Test
  void policiesMaintenanceAndUndoWork() {
    folder.with("domain.yaml", Folder.PUMPS + "maintain: {policy: ib3, maxCases: 3, maxAge: 100}");
    try (Reasoner reasoner = open()) {
      reasoner.cases().protect("b", true);
      for (int round = 0; round < 2; round++) {
        reasoner.confirm(
            reasoner.solve(Map.of("flow", 60, "head", 100 + round)).id(),
            Map.of("power", 500 * (round + 1), "seal", "double"));
      }

      assertThat(reasoner.cases().page(0, 9).items())
          .map(Case::id)
          .contains("b")
          .doesNotContain("a");
      assertThat(reasoner.maintenance().health().cases()).isEqualTo(reasoner.cases().count());
      reasoner.maintenance().undo();
      assertThat(reasoner.cases().history("a").get(0).closed()).isNotNull();
    }
    folder
        .with("domain.yaml", Folder.PUMPS)
        .rule("None", "retain", "", "insert( new Discard( \"no\" ) );");
    try (Reasoner reasoner = open()) {
      Stream.of(1, 2)
          .forEach(
              any ->
                  assertThat(
                          reasoner
                              .confirm(reasoner.solve(PROBLEM).id(), Map.of())
                              .outcome()
                              .orElseThrow()
                              .discarded())
                      .isEqualTo("no"));
    }
  }

  @Test
  void erasingReachesOtherNodesCitationsRepliesAndEvents() {
    try (Reasoner node = open();
        Service service = service()) {
      Caller caller = new Caller("ward", "key");
      String asked = node.as(caller).solve(Map.of("wear", "low")).id();
      String id = node.decisions().answer(asked, PROBLEM).id();
      node.reviews().accept(id, Note.NONE);
      Decision citing = node.as(caller.once("citing")).solve(PROBLEM);

      Erasure erasure = service.erase(id, "ann");

      assertThat(erasure.decisions()).containsExactly(id, asked);
      assertThat(node.retrieve(PROBLEM, 9))
          .map(Precedent::id)
          .containsExactlyInAnyOrder("a", "b", "c");
      assertThat(
              Json.write(
                  List.of(
                      node.events().after(0, 99, List.of()),
                      node.decisions().latest(9),
                      node.as(caller.once("citing")).solve(PROBLEM))))
          .doesNotContain(id, asked);
      assertThatThrownBy(() -> node.as(caller).solve(Map.of("wear", "low")))
          .extracting("kind")
          .isEqualTo(InputException.Kind.ERASED);
      assertThat(node.decisions().replay(citing.id()))
          .returns(false, Replay::same)
          .extracting(Replay::notes)
          .asString()
          .contains("erased");
      assertThat(node.reviews().accept(citing.id(), Note.NONE).precedents().get(0).isErased())
          .isTrue();
      assertThat(service.erase("a", "ann").files()).containsExactly("cases.csv");
      assertThatThrownBy(() -> service.erase("a", "ann"))
          .extracting("kind")
          .isEqualTo(InputException.Kind.MISSING);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "y", "z"})
  void erasingAMergedCaseGivesBackWhatTheOthersWere(String erased) {
    folder.with("cases.csv", "id,flow,head,wear,power\nx,10,,,1\ny,,20,,1\nz,,,low,1\n");
    try (Reasoner reasoner = open();
        Service service = service()) {
      List<Case> before = reasoner.cases().list(0, 9);
      reasoner.maintenance().change(List.of(new Change.Join("x", "y")), Maintenance.Mode.APPLY);
      reasoner.maintenance().undo();
      reasoner.maintenance().change(List.of(new Change.Join("y", "x")), Maintenance.Mode.APPLY);
      assertThat(
              reasoner
                  .maintenance()
                  .change(
                      List.of(new Change.Join("z", reasoner.cases().list(0, 9).get(1).id())),
                      Maintenance.Mode.APPLY)
                  .refused())
          .isEmpty();
      assertThat(reasoner.cases().count()).isEqualTo(1);

      service.erase(erased, "");

      Map<String, Value> left = new HashMap<>();
      reasoner.cases().list(0, 9).forEach(each -> left.putAll(each.problem().known()));
      Map<String, Value> wanted = new HashMap<>();
      before.stream()
          .filter(each -> !each.id().equals(erased))
          .forEach(each -> wanted.putAll(each.problem().known()));
      assertThat(left).isEqualTo(wanted);
      assertThat(reasoner.cases().list(0, 9).stream().mapToInt(Case::standsFor).sum()).isEqualTo(2);
      assertThat(
              before.stream()
                  .map(Case::id)
                  .filter(id -> !id.equals(erased))
                  .flatMap(id -> reasoner.cases().history(id).stream()))
          .allMatch(state -> wanted.keySet().containsAll(state.value().problem().known().keySet()));
    }
  }

  @Test
  void aBackupRestoresEverythingIntoAnEmptyStoreOnly() {
    String backup = path.resolve("backup").toString();
    Caller caller = new Caller("engine", "key");
    Decision waiting;
    String token;
    try (Service service = service()) {
      service.publisher().publish("ann");
      token = service.tokens().create("engine", Role.CALLER, "ann").token();
      service.webhooks().add("hook", "http://127.0.0.1/hook", List.of(), "ann");
      waiting = service.reasoner(caller).solve(PROBLEM);
      assertThat(service.copyTo(backup)).containsEntry("decisions", 1L);
      assertThatThrownBy(() -> service.copyFrom(backup)).hasMessageContaining("not empty");
    }
    url = newStore();

    try (Service restored = service()) {
      restored.copyFrom(backup);

      assertThat(restored.reasoner(caller).solve(PROBLEM)).isEqualTo(waiting);
      assertThat(restored.tokens().find(token)).isPresent();
      assertThat(restored.webhooks().list()).hasSize(1);
      assertThat(
              restored.reasoner(Caller.NOBODY).reviews().accept(waiting.id(), Note.NONE).status())
          .isEqualTo(Status.SOLVED);
      assertThat(restored.events().after(0, 99, List.of()).items())
          .map(Event::id)
          .startsWith(1L, 2L, 3L, 4L, 5L, 6L)
          .isSorted()
          .hasSize(11);
    }
  }

  @Test
  void oneNodeAtATimeDeliversAndAFailureIsTriedAgainInOrder() {
    try (Service one = service();
        Service other = service()) {
      one.publisher().publish("");
      one.webhooks().add("hook", "http://127.0.0.1/hook", List.of("decision."), "");
      List<String> ids =
          Stream.generate(() -> one.reasoner(Caller.NOBODY).solve(PROBLEM).id()).limit(3).toList();
      List<String> sent = new ArrayList<>();
      Webhooks.Sender failsOnce =
          (to, secret, event) -> {
            sent.add(event.decision());
            return Optional.of("down").filter(any -> sent.size() == 2);
          };

      List<Runnable> turns = one.webhooks().turns(failsOnce);
      assertThat(other.webhooks().turns(failsOnce)).isEmpty();
      turns.forEach(Runnable::run);
      assertThat(other.webhooks().list().get(0))
          .returns(1, Webhook::failures)
          .returns("down", Webhook::error);
      Waiting.until(() -> other.webhooks().turns(failsOnce), due -> !due.isEmpty())
          .forEach(Runnable::run);

      assertThat(sent).containsExactly(ids.get(0), ids.get(1), ids.get(1), ids.get(2));
      assertThat(one.webhooks().turns(failsOnce)).isEmpty();
    }
  }

  @Test
  void anEditFromTheWorkbenchIsNeitherOverwrittenNorOverwritesInSilence() {
    try (Service service = service()) {
      Publisher publisher = service.publisher();
      publisher.publish("ci");
      String plus = folder.text("rules/Plus.drl");
      Sources opened = publisher.sources();
      opened.amend(Map.of("rules/Plus.drl", plus.replace("+ 1", "+ 2"))).publish("first");
      assertThatThrownBy(() -> opened.amend(Map.of("rules/Plus.drl", "")).publish("second"))
          .hasMessageContaining("meanwhile");
      assertThatThrownBy(() -> publisher.publish("ci"))
          .hasMessageContaining("rules/Plus.drl (by first)");

      folder.with("rules/Plus.drl", plus.replace("+ 1", "+ 3"));
      assertThatThrownBy(() -> publisher.pull("ci")).hasMessageContaining("edits of its own");
      assertThat(folder.text("rules/Plus.drl")).contains("+ 3");
      publisher.publish("ci", true);
      assertThat(publisher.unpulled()).isEmpty();
      assertThat(publisher.sources().text("rules/Plus.drl")).contains("+ 3");
    }
  }

  @Test
  void aCaseWithConstraintsKeepsThemAndItsHull() {
    try (Service service = service()) {
      service.publisher().publish("");
      Reasoner reasoner = service.reasoner(Caller.NOBODY);
      reasoner
          .maintenance()
          .change(
              List.of(
                  new Change.Add(
                      Map.of("flow", "300..500", "fluid", "acid"),
                      List.of("flow + head <= 350", "power == flow / 4"))),
              Maintenance.Mode.APPLY);
      assertThat(reasoner.cases().get("added-1").constraints().hull().orElseThrow().box())
          .hasToString("flow=300..350, head=0..50, power=75..87.5");
      Decision decision = reasoner.solve(Map.of("flow", 400, "head", 0, "fluid", "acid"));
      assertThat(decision.precedents().get(0).solution()).hasToString("power=87.5");
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
    }
  }

  @Test
  void aPreviewStoresNothingAndTheInboxIsByDeadline() {
    try (Service service = service()) {
      service.publisher().publish("");
      Reasoner reasoner = service.reasoner(Caller.NOBODY);
      Upload upload = new Upload("new.csv", "id,flow,power,seal\nd,7,,".getBytes(UTF_8));
      assertThat(reasoner.cases().preview(upload, ImportOptions.DEFAULT).added()).isOne();
      assertThat(reasoner.cases().revision()).isOne();
      reasoner.cases().importUpload(upload, ImportOptions.DEFAULT);
      assertThat(reasoner.cases().search(new CaseQuery("", Map.of(), "", 2)).cases())
          .map(Case::id)
          .containsExactly("d", "a");

      String soon = reasoner.solve(PROBLEM).id();
      service
          .publisher()
          .sources()
          .amend(Map.of("domain.yaml", REVIEWED.replace("1 s", "2 h")))
          .publish("");
      String later = service.reasoner(Caller.NOBODY).solve(PROBLEM).id();
      String sooner = reasoner.solve(PROBLEM).id();
      assertThat(reasoner.reviews().byDeadline(0, 9))
          .map(WaitingReview::id)
          .containsExactly(soon, sooner, later);

      assertThat(
              service
                  .sessions()
                  .open(service.tokens().create("desk", Role.CALLER, "").token(), "cookie"))
          .isTrue();
      assertThat(service.sessions().find("cookie")).map(Token::name).contains("desk");
    }
  }

  @Test
  void aDecisionThatIsAnsweredIsSupersededAndItsReviewWithdrawn() {
    try (Reasoner reasoner = open()) {
      String first = reasoner.solve(PROBLEM).id();
      String second = reasoner.decisions().answer(first, Map.of("flow", 160)).id();

      assertThat(reasoner.reviews().list()).map(WaitingReview::id).containsExactly(second);
      assertThat(reasoner.decisions().get(first))
          .returns(second, Decision::supersededBy)
          .returns(Status.ABSTAINED, Decision::status);
      assertThat(reasoner.events().after(0, 9, List.of("review.withdrawn")).items())
          .map(Event::decision)
          .containsExactly(first);
      assertThat(reasoner.decisions().replay(first).differences()).isEmpty();
      assertThatThrownBy(() -> reasoner.confirm(first, Map.of("power", 1)))
          .hasMessageContaining("has taken the place");
      assertThatThrownBy(() -> reasoner.decisions().answer(first, Map.of()))
          .hasMessageContaining("has taken the place");
    }
  }

  @Test
  void anIdThatWasErasedIsNotGivenAgainAndNorIsAnEventsAfterARestore() {
    Path backup = path.resolve("backup.db");
    long last;
    try (Reasoner reasoner = open();
        Service service = service()) {
      Supplier<String> add =
          () ->
              reasoner
                  .maintenance()
                  .change(
                      List.of(new Change.Add(Map.of("flow", 7, "power", 1))),
                      Maintenance.Mode.APPLY)
                  .proposals()
                  .get(0)
                  .result();
      service.erase(add.get(), "");
      assertThat(add.get()).isEqualTo("added-2");
      assertThat(reasoner.events().about("added-2")).map(Event::type).containsExactly("case.added");
      assertThatThrownBy(() -> service.copyTo("postgresql://app:secret@db.example/x"))
          .hasMessageContaining("jdbc:")
          .hasMessageNotContaining("secret");
      service.copyTo(backup.toString());
      reasoner.solve(PROBLEM);
      last = reasoner.events().after(0, 99, List.of()).next();
    }
    url = newStore();
    try (Service restored = service()) {
      restored.copyFrom(backup.toString());
      assertThat(restored.events().after(last, 9, List.of()).items())
          .map(Event::type)
          .containsOnly("store.copied");
    }
    assertThat(backup)
        .satisfies(
            file ->
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------"));
  }

  private static int accept(Reasoner reasoner, String id) {
    try {
      return reasoner.reviews().accept(id, Note.NONE).outcomes().size();
    } catch (InputException lost) {
      assertThat(lost.kind()).isEqualTo(InputException.Kind.CONFLICT);
      return 0;
    }
  }

  private Path bigFile(int rows, String last) {
    return folder.file(
        "big.csv",
        IntStream.range(0, rows)
            .mapToObj(i -> "n%d,%d,%d,7,single\n".formatted(i, i % 499, i % 199))
            .collect(joining("", "id,flow,head,power,seal\n", last)));
  }

  @Test
  void whileAnImportRunsDecisionsGoOnAndSeeNoneOfItAndAnOutcomeWaits() {
    try (Reasoner importer = open();
        Reasoner other = open()) {
      List<Background<Decision>> verdicts = new ArrayList<>();
      ImportOptions midway =
          ImportOptions.DEFAULT
              .updating()
              .reporting(
                  (task, done, total) -> {
                    if (done == 900) {
                      Decision decision = Background.start(() -> other.solve(PROBLEM)).get();
                      assertThat(decision.precedents())
                          .extracting(Precedent::id)
                          .containsExactlyInAnyOrder("a", "b", "c");
                      assertThat(other.cases().list(0, 9))
                          .extracting(each -> each.get("power").toString())
                          .containsExactly("40", "120", "33.25");
                      verdicts.add(
                          Background.start(() -> other.reviews().accept(decision.id(), Note.NONE)));
                    }
                  });
      Path file = bigFile(1_000, "");
      folder.with("big.csv", folder.text("big.csv").replaceFirst("\n", "\na,100,50,41,single\n"));

      importer.cases().importFile(file, midway);

      assertThat(verdicts.get(0).get().status()).isEqualTo(Status.SOLVED);
      assertThat(other.cases().count()).isEqualTo(1_004);
      assertThat(other.cases().history("a"))
          .extracting(CaseState::revision)
          .containsExactly(1L, 2L);
      assertThat(other.cases().revision()).isEqualTo(3);
    }
  }

  @Test
  void anImportThatFailsLateOrIsAbandonedLeavesNothing() {
    try (Reasoner reasoner = open();
        Store store = Store.at(url, "pumps")) {
      assertThatThrownBy(() -> reasoner.cases().importFile(bigFile(1_000, "z,fast,1,1,single\n")))
          .hasMessageContaining("fast");
      store.write(
          tables -> {
            Head staged = tables.staging().claim("");
            CaseRows rows = new CaseRows();
            rows.add(
                reasoner.cases().get("a").withId("n1"),
                new Origin("import", "", null),
                staged.number(),
                9);
            rows.insert(tables);
            return tables.handle.execute("UPDATE staging SET beat = 0");
          });

      assertThat(reasoner.cases().count()).isEqualTo(3);
      assertThat(reasoner.cases().importFile(bigFile(5, "")).added()).isEqualTo(5);
      assertThat(reasoner.cases().revision()).isEqualTo(2);
    }
  }

  @Test
  void aCaseThatAStagedRevisionRetiresStaysUntilItIsShown() {
    try (Reasoner reasoner = open();
        Store store = Store.at(url, "pumps")) {
      try (StagedRevision givenUp = store.stage("")) {
        givenUp.retire("a");
        givenUp.complete();
        assertThat(reasoner.cases().count()).isEqualTo(3);
        assertThat(reasoner.cases().history("a")).extracting(CaseState::closed).containsOnlyNulls();
      }
      try (StagedRevision shown = store.stage("")) {
        shown.retire("b");
        shown.complete();
        assertThat(reasoner.solve(PROBLEM).precedents()).hasSize(3);
        store.write(
            tables -> {
              shown.show(tables);
              return shown;
            });
      }

      assertThat(reasoner.solve(PROBLEM).precedents())
          .extracting(Precedent::id)
          .containsExactlyInAnyOrder("a", "c");
    }
  }

  @Test
  void aNodeThatIndexesALargeImportInAdvanceAnswersAsAFreshOneDoes() {
    try (Reasoner importer = open();
        Service service = service()) {
      service.publisher().publish("");
      Background<ImportResult> importing =
          Background.start(
              () ->
                  importer
                      .cases()
                      .importFile(
                          bigFile(2_500, "a,150,60,9,double\n"), ImportOptions.DEFAULT.updating()));
      while (!importing.awaitEnd(20)) {
        service.ready();
      }

      assertThat(importing.get().updated()).isEqualTo(1);
      assertThat(service.reasoner(Caller.NOBODY).retrieve(PROBLEM, 3_000))
          .hasSize(2_503)
          .isEqualTo(importer.retrieve(PROBLEM, 3_000));
    }
  }

  @Test
  void aReplacedStoreIsKeptWholeAndARunningNodeForgetsWhatItHeld() {
    String backup = path.resolve("backup.db").toString();

    try (Reasoner node = open();
        Service service = service()) {
      service.tokens().create("left", Role.ADMIN, "");
      service.tokens().create("stays", Role.ADMIN, "");
      service.webhooks().add("gone", "http://127.0.0.1:1/never", List.of(), "");
      service.housekeeping().keep(new Housekeeping.Periods(7, 7, 7), "");
      service.copyTo(backup);
      service.tokens().revoke("left", "");
      service.webhooks().remove("gone", "");
      service.housekeeping().keep(Housekeeping.Periods.DEFAULT, "");
      service.erase("c", "");
      String lost = node.reviews().accept(node.solve(PROBLEM).id(), Note.NONE).id();
      assertThat(node.retrieve(PROBLEM)).extracting(Precedent::id).contains(lost);
      assertThatThrownBy(() -> service.copyFrom(backup)).hasMessageContaining("is not empty");

      Restoration done = service.replaceFrom(backup);
      Path aside = Path.of(done.aside());
      assertThat(done.erasuresUndone()).isEqualTo(1);
      assertThat(service.tokens().list())
          .filteredOn(Token::isValid)
          .extracting(Token::name)
          .containsExactly("stays");
      assertThat(service.webhooks().list()).isEmpty();
      assertThat(service.housekeeping().periods()).isEqualTo(Housekeeping.Periods.DEFAULT);
      node.cases().edit("a", Map.of("power", 1));

      assertThat(node.retrieve(PROBLEM))
          .extracting(each -> each.id() + each.solution().get("power"))
          .containsExactlyInAnyOrder("a1", "b120", "c33.25");
      try (Reasoner kept = Reasoner.open(path, Store.urlOf(aside))) {
        assertThat(kept.decisions().get(lost).status()).isEqualTo(Status.SOLVED);
      }
      assertThat(service.erase("c", "").files()).contains(aside.getFileName().toString());
    }
  }

  @Test
  void whatIsDueExpiresButNoWaitingReviewNorTheDecisionOfACase() {
    try (Reasoner reasoner = open();
        Service service = service();
        Store store = Store.at(url, "pumps")) {
      Reasoner keyed = reasoner.as(new Caller("ward", "key"));
      String waiting = keyed.solve(PROBLEM).id();
      String retained = reasoner.reviews().accept(reasoner.solve(PROBLEM).id(), Note.NONE).id();
      reasoner.reviews().reject(reasoner.solve(PROBLEM).id(), Note.NONE);
      assertThat(service.housekeeping().periods().decisions()).isZero();
      service.housekeeping().keep(new Housekeeping.Periods(1, 1, 1), "owner");
      assertThat(service.housekeeping().expire()).isEqualTo(new Housekeeping.Expired(0, 0, 0));
      long latest = store.read(tables -> tables.events().latest());
      Instant later = Instant.now().plusSeconds(9);
      ExpiredRows expiry = new ExpiredRows(store);

      assertThat(List.of(expiry.decisions(later), expiry.replies(later), expiry.events(later)))
          .containsExactly(1L, 1L, latest - 1);
      assertThat(reasoner.decisions().latest(9))
          .extracting(DecisionSummary::id)
          .containsExactly(retained, waiting);
      assertThat(keyed.solve(PROBLEM).id()).isNotEqualTo(waiting);
      assertThat(reasoner.events().after(0, 9, List.of()).items())
          .extracting(Event::id)
          .startsWith(latest, latest + 1);
    }
  }

  @Test
  void aRepeatGetsTheFirstAnswerAfterItsDecisionHasChanged() {
    try (Reasoner reasoner = open()) {
      Reasoner keyed = reasoner.as(new Caller("ward", "key"));
      Decision first = keyed.solve(PROBLEM);
      assertThat(keyed.solve(PROBLEM)).isEqualTo(first);

      reasoner.reviews().reject(first.id(), Note.NONE);

      assertThat(keyed.solve(PROBLEM)).isEqualTo(first);
    }
  }
}
