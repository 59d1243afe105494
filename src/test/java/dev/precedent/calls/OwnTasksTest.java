package dev.precedent.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.Decisions;
import dev.precedent.Reasoner;
import dev.precedent.evaluation.Folds;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.history.Event;
import dev.precedent.model.process.TaskResult;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Endpoint;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnTasksTest {
  private static final Map<String, Object> PROBLEM = Map.of("flow", 100, "head", 50);
  private static final String CALL = "<serviceTask id='call' name='%s'/> in>call call>out ";
  private static final String CAUGHT =
      "<boundaryEvent id='failed' attachedToRef='call'><errorEventDefinition/></boundaryEvent>"
          + " failed>out";
  private static final String LAB = "<receiveTask id='lab' name='Lab result'/>";

  @TempDir Path path;

  @Test
  void aCallThatContradictsTheCallerChangesNothingAndIsReviewed() {
    try (Reasoner reasoner = folder(Bpmn.PLAIN.before(CALL.formatted("weather"))).open()) {
      Decision decision = reasoner.solve(Map.of("flow", 100, "head", 50, "hot", false));

      assertThat(decision.problem()).hasToString("flow=100, head=50, hot=false");
      assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(decision.reasons())
          .containsExactly("The call \"weather\" gave hot = true, where the problem keeps false");
      assertThat(reasoner.decisions().replay(decision.id()).differences()).isEmpty();
    }
  }

  @Test
  void aCallAfterARejectionIsToldThatThereIsNoAnswer() {
    try (Reasoner reasoner =
        folder(
                Bpmn.PLAIN.after(
                    "<userTask id='a'/><serviceTask id='call' name='weather'/> in>a a>call"
                        + " call>out"))
            .open()) {
      String id = reasoner.reviews().reject(reasoner.solve(PROBLEM).id(), Note.NONE).id();

      assertThat(Weather.CALLS)
          .filteredOn(call -> call.decision().equals(id))
          .singleElement()
          .returns(Status.ABSTAINED, TaskCall::status)
          .returns(null, TaskCall::solution);
    }
  }

  @Test
  void aHandlerAddsFindingsOnceAndNoReplayOrDryRunCallsIt() {
    Folder folder =
        folder(Bpmn.PLAIN.before(CALL.formatted("weather")))
            .rule(
                "Hot",
                "transform",
                "Problem( hot == true ) $s : Solution()",
                "$s.setSeal( \"double\" );");
    try (Reasoner reasoner = folder.open()) {
      Reasoner keyed = reasoner.as(new Caller("engine", "key"));
      Decision decision = keyed.solve(PROBLEM, "order");
      int calls = Weather.CALLS.size();

      assertThat(decision.solution()).hasToString("power=40, seal=double");
      assertThat(decision.asked()).hasToString("flow=100, head=50");
      assertThat(keyed.solve(PROBLEM, "order"))
          .isEqualTo(decision)
          .isEqualTo(reasoner.decisions().get(decision.id()));
      assertThat(reasoner.decisions().replay(decision.id()).differences()).isEmpty();
      assertThat(reasoner.decisions().explain(decision.id(), List.of()).unfired()).isEmpty();
      assertThat(reasoner.dryRun(PROBLEM).warnings())
          .singleElement()
          .asString()
          .contains("weather");
      assertThat(reasoner.evaluate(Folds.leaveOneOut()).cases()).isEqualTo(3);
      assertThat(Weather.CALLS)
          .hasSize(calls)
          .filteredOn(call -> call.decision().equals(decision.id()))
          .hasSize(1);
      assertThat(events(reasoner))
          .containsExactly("decision.made", "decision.resumed", "decision.finished");
      reasoner.confirm(decision.id(), Map.of());
      assertThat(reasoner.cases().find(decision.id()).orElseThrow().problem())
          .hasToString("flow=100, head=50, hot=true");
    }
  }

  @ParameterizedTest
  @CsvSource({"101, closed, 1", "102, failed, 2", "103, timeout, 2"})
  void anErrorTakesTheBoundaryAfterItsRetries(int flow, String code, int attempts) {
    try (Reasoner reasoner = folder(Bpmn.PLAIN.before(CALL.formatted("weather") + CAUGHT)).open()) {
      Decision decision = reasoner.solve(Map.of("flow", flow, "head", 50));

      assertThat(decision.status()).isEqualTo(Status.SOLVED);
      assertThat(decision.path()).contains("failed");
      assertThat(decision.process().tasks())
          .singleElement()
          .extracting(TaskResult::error)
          .isEqualTo(code);
      assertThat(Json.write(decision)).doesNotContain("secret");
      assertThat(
              Weather.CALLS.stream()
                  .filter(call -> call.decision().equals(decision.id()))
                  .map(TaskCall::key))
          .hasSize(attempts)
          .containsOnly(decision.id() + "-call-1");
      assertThat(reasoner.decisions().replay(decision.id()).differences()).isEmpty();
    }
  }

  @Test
  void aCallThatFailsWithoutABoundaryWaitsAndSaysWhyUntilItSucceeds() throws IOException {
    AtomicReference<String> reply = new AtomicReference<>("503");
    try (Reasoner reasoner = folder(Bpmn.PLAIN.before(CALL.formatted("erp"))).open();
        Endpoint erp = new Endpoint(request -> reply.get())) {
      Decision decision = reasoner.solve(Map.of("flow", 100, "fluid", "oil"));
      assertThat(decision.reasons()).singleElement().asString().contains("no address");

      reasoner
          .addresses()
          .set(
              "erp",
              erp.url("/pumps/{fluid}?flow={flow}"),
              Map.of("Authorization", "Bearer x"),
              "admin");
      assertThat(reasoner.decisions().resume(decision.id()).reasons())
          .singleElement()
          .asString()
          .contains("status 503");
      reply.set("200 {\"head\": \"tall\"}");
      assertThat(reasoner.decisions().resume(decision.id()).reasons())
          .singleElement()
          .asString()
          .contains("wrong value");
      assertThatThrownBy(() -> reasoner.confirm(decision.id(), Map.of("power", 1)))
          .hasMessageContaining("still waits");
      reply.set("200 {\"Head [m]\": 50, \"colour\": \"red\"}");
      Decision done = reasoner.decisions().resume(decision.id());

      assertThat(done.status()).isEqualTo(Status.SOLVED);
      assertThat(done.reasons()).isEmpty();
      assertThat(done.problem()).hasToString("flow=100, head=50, fluid=oil");
      assertThat(done.process().tasks().get(0).note()).contains("colour");
      assertThat(erp.received)
          .hasSize(4)
          .containsOnly(
              new Endpoint.Received(
                  "GET /pumps/oil?flow=100", decision.id() + "-call-1", "Bearer x", ""));
      assertThat(Json.write(reasoner.addresses().list())).doesNotContain("Bearer");
    }
  }

  @Test
  void aCallBetweenTheVoteAndTheRulesHoldsNoLockAndKeepsItsCases() throws IOException {
    String bpmn =
        Bpmn.PLAIN
            .after(
                "<serviceTask id='call' name='erp'/><businessRuleTask id='late' name='late'/>"
                    + " in>call call>late late>out")
            .toString();
    Folder folder =
        folder(Bpmn.PLAIN)
            .with("cycle.bpmn", bpmn)
            .rule(
                "Late",
                "late",
                "Problem( hot == true ) Precedent( id == \"a\" ) $s : Solution()",
                "$s.setPower( $s.getPower() + 1 );");
    try (Reasoner reasoner = folder.open();
        Endpoint erp =
            new Endpoint(
                request -> {
                  reasoner.cases().retire("a");
                  return "200 {\"hot\": true}";
                })) {
      reasoner.addresses().set("erp", erp.url("/"), Map.of(), "");

      Decision decision = reasoner.solve(PROBLEM);

      assertThat(decision.solution()).hasToString("power=41, seal=single");
      assertThat(decision.given()).hasToString("flow=100, head=50, hot=true");
      assertThat(erp.received.get(0).body()).contains("\"solution\":{\"power\":40");
      assertThat(reasoner.decisions().replay(decision.id()).differences()).isEmpty();
    }
  }

  @Test
  void aMessageBringsAFindingAndTheProblemIsAnsweredAnew() {
    Folder folder =
        folder(
            Bpmn.PLAIN.after(
                "<exclusiveGateway id='g'/>"
                    + LAB
                    + " in>g g>lab?status == \"needs-information\"; g>out lab>retrieve"));
    Decision waiting = folder.solve(Map.of("wear", "low"));
    assertThat(waiting.reasons()).containsExactly("Waits for the message \"Lab result\"");
    assertThat(waiting.solution()).isNull();

    try (Reasoner reasoner = folder.open()) {
      Decisions decisions = reasoner.decisions();
      assertThatThrownBy(() -> decisions.send(waiting.id(), "lab reslt", Map.of()))
          .hasMessageContaining("Did you mean");
      assertThatThrownBy(() -> decisions.send(waiting.id(), "lab result", Map.of("flow", "much")))
          .isInstanceOf(InputException.class);
      assertThat(decisions.replay(waiting.id()).differences()).isEmpty();
      Decision done = decisions.send(waiting.id(), "lab result", Map.of("flow", 400, "head", 50));

      assertThat(done.solution()).hasToString("power=120, seal=single");
      assertThat(done.reasons()).isEmpty();
      assertThat(decisions.get(waiting.id())).isEqualTo(done);
      assertThat(decisions.replay(waiting.id()).differences()).isEmpty();
      assertThatThrownBy(() -> decisions.send(waiting.id(), "lab result", Map.of()))
          .hasMessageContaining("does not wait");
    }
  }

  @Test
  void aTimerEndsAWaitAndACycleRemindsMeanwhile() {
    String part =
        LAB
            + timer("remind", " cancelActivity='false'", "timeCycle", "R2/PT0.01S")
            + timer("over", "", "timeDuration", "PT1.5S")
            + "<endEvent id='told' name='reminder'><messageEventDefinition/></endEvent> in>lab"
            + " lab>out remind>told over>out";
    try (Reasoner reasoner = folder(Bpmn.PLAIN.before(part)).open()) {
      String id = reasoner.solve(PROBLEM).id();

      Waiting.until(
          () -> reasoner.reviews().fireTimers(), fired -> !reasoner.decisions().get(id).waits());

      assertThat(reasoner.decisions().get(id).status()).isEqualTo(Status.SOLVED);
      assertThat(events(reasoner))
          .containsSubsequence("decision.made", "decision.message-sent", "decision.finished");
      assertThat(reasoner.decisions().replay(id).differences()).isEmpty();
    }
  }

  @Test
  void aCallAfterTheVerdictComesBeforeTheFinalOutcomeAndTheCase() throws IOException {
    AtomicReference<String> reply = new AtomicReference<>("400");
    try (Reasoner reasoner =
            folder(
                    Bpmn.PLAIN.after(
                        "<userTask id='sign'/><serviceTask id='call' name='erp'/> in>sign sign>call"
                            + " call>out"))
                .open();
        Endpoint erp = new Endpoint(request -> reply.get())) {
      reasoner.addresses().set("erp", erp.url("/"), Map.of(), "");
      String id = reasoner.solve(PROBLEM).id();

      Decision signed = reasoner.reviews().correct(id, Map.of("power", 9), new Note("one", "why"));
      assertThat(signed.status()).isEqualTo(Status.NEEDS_INFORMATION);
      assertThat(reasoner.cases().find(id)).isEmpty();
      reply.set("200 {\"hot\": false}");
      Decision done = reasoner.decisions().resume(id);

      assertThat(done.solution()).hasToString("power=9, seal=single");
      assertThat(done.outcomes()).singleElement().extracting(Outcome::retained).isEqualTo(id);
      assertThat(reasoner.cases().find(id).orElseThrow().problem())
          .hasToString("flow=100, head=50, hot=false");
      assertThat(erp.received.get(1).body()).contains("\"power\":9", "\"verdict\":\"correct\"");
      assertThat(events(reasoner))
          .containsExactly(
              "decision.made",
              "review.requested",
              "review.signed",
              "decision.call-failed",
              "decision.resumed",
              "review.corrected",
              "decision.finished");
    }
  }

  @Test
  void aScriptThatReachesOutRunsForARealDecisionAlone() {
    String part =
        "<scriptTask id='log'><script>System.setProperty( \"own.tasks\", System.getProperty("
            + " \"own.tasks\", \"\" ) + \"x\" );</script></scriptTask>"
            + LAB
            + " in>log log>lab lab>out";
    try (Reasoner reasoner = folder(Bpmn.PLAIN.before(part)).open()) {
      String id = reasoner.solve(PROBLEM).id();
      reasoner.decisions().send(id, "Lab result", Map.of());
      reasoner.dryRun(PROBLEM);
      reasoner.decisions().replay(id);

      assertThat(System.clearProperty("own.tasks")).isEqualTo("x");
    }
  }

  @Test
  void aRuleBeforeTheRetrievalChangesWhatIsSearchedOnce() {
    Folder folder =
        folder(
                Bpmn.PLAIN.before(
                    "<businessRuleTask id='intake' name='intake'/> in>intake intake>out"))
            .rule(
                "Litres",
                "intake",
                "$p : Problem( flow != null )",
                "$p.setFlow( $p.getFlow() * 4 );");
    try (Reasoner reasoner = folder.open()) {
      Decision decision = reasoner.solve(PROBLEM);

      assertThat(decision.solution().number("power")).hasValue(120);
      assertThat(reasoner.decisions().replay(decision.id()).differences()).isEmpty();
      assertThat(
              reasoner
                  .decisions()
                  .answer(decision.id(), Map.of("wear", "low"))
                  .problem()
                  .number("flow"))
          .hasValue(400);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://host/",
        "https://user:pw@host/",
        "https://{host}/a",
        "https://host{port}/",
        "host"
      })
  void anAddressThatAValueCouldRedirectIsRefused(String url) {
    try (Reasoner reasoner = folder(Bpmn.PLAIN).open()) {
      assertThatThrownBy(() -> reasoner.addresses().set("erp", url, Map.of(), ""))
          .isInstanceOf(InputException.class);
    }
  }

  private static String timer(String id, String more, String kind, String when) {
    return "<boundaryEvent id='%s' attachedToRef='lab'%s><timerEventDefinition><%s>%s</%3$s></timerEventDefinition></boundaryEvent>"
        .formatted(id, more, kind, when);
  }

  private Folder folder(Bpmn process) {
    return Folder.pumps(path)
        .with(
            "domain.yaml",
            Folder.PUMPS
                + "retrieval: {k: 1}\n"
                + "calls: {erp: {retries: 1}, weather: {timeLimit: 0.5, retries: 1}}")
        .with("cycle.bpmn", process.toString());
  }

  private static List<String> events(Reasoner reasoner) {
    return reasoner.events().after(0, 100, Event.BUSINESS).items().stream()
        .map(Event::type)
        .toList();
  }
}
