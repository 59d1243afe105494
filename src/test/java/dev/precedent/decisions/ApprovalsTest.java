package dev.precedent.decisions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Authoring;
import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Reviews;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.access.RoleException;
import dev.precedent.model.history.Event;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApprovalsTest {
  private static final Map<String, Object> PROBLEM = Map.of("flow", 100, "head", 50);
  private static final String TWO =
      "<userTask id='a' camunda:candidateGroups='service'/><userTask id='b'"
          + " camunda:candidateGroups='finance, audit'/>";
  private static final String IN_A_ROW = TWO + " in>a a>b b>out";
  private static final String SIDE_BY_SIDE =
      TWO + "<parallelGateway id='j'/> in>a in>b a>j b>j j>out";
  private static final String BY_LIST =
      "<userTask id='a' camunda:candidateGroups='${group}'><multiInstanceLoopCharacteristics"
          + " isSequential='%s' camunda:collection='${[\"service\", \"finance\"]}'"
          + " camunda:elementVariable='group'/></userTask> in>a a>out";

  @TempDir Path path;

  static Stream<String> twoApprovals() {
    return Stream.of(IN_A_ROW, SIDE_BY_SIDE, BY_LIST.formatted(true), BY_LIST.formatted(false));
  }

  @ParameterizedTest
  @MethodSource("twoApprovals")
  void twoApprovalsNeedTwoPeopleOfTheRightGroupsAndEndInOneEvent(String part) {
    try (Reasoner reasoner = folder(part).open()) {
      String id = reasoner.solve(PROBLEM).id();
      Reviews both = reviews(reasoner, "one", "Service", "finance");
      Reviews finance = reviews(reasoner, "two", "finance");
      Reviews nobody = reviews(reasoner, "three");

      assertThat(nobody.list()).isEmpty();
      assertThatThrownBy(() -> nobody.accept(id, Note.NONE)).isInstanceOf(RoleException.class);
      assertThat(both.accept(id, Note.NONE).status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(both.count()).isZero();
      assertThatThrownBy(() -> both.accept(id, new Note("another", "")))
          .hasMessageContaining("another person's");
      assertThatThrownBy(() -> reasoner.confirm(id, Map.of(), new Note("ONE", "")))
          .hasMessageContaining("another person's");
      assertThat(reasoner.cases().find(id)).isEmpty();
      assertThat(finance.list()).hasSize(1);
      Decision done = finance.accept(id, Note.NONE);

      assertThat(done.status()).isEqualTo(Status.SOLVED);
      assertThat(done.outcomes()).map(Outcome::by).containsExactly("one", "two");
      assertThat(reasoner.cases().find(id)).isPresent();
      assertThat(events(reasoner))
          .filteredOn(type -> !type.equals("review.requested"))
          .containsExactly(
              "decision.made", "review.signed", "review.accepted", "decision.finished");
      assertThat(reasoner.decisions().replay(id).differences()).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("twoApprovals")
  void noAcceptOverridesARejectionWhicheverComesFirst(String part) {
    try (Reasoner reasoner = folder(part).open()) {
      String first = reasoner.solve(PROBLEM).id();
      String second = reasoner.solve(PROBLEM).id();
      Reviews service = reviews(reasoner, "one", "service");
      Reviews finance = reviews(reasoner, "two", "finance");

      assertThat(service.reject(first, Note.NONE).status()).isEqualTo(Status.ABSTAINED);
      assertThatThrownBy(() -> finance.accept(first, Note.NONE))
          .hasMessageContaining("does not wait");
      service.accept(second, Note.NONE);
      assertThat(finance.reject(second, Note.NONE).solution()).isNull();
      assertThat(reasoner.cases().count()).isEqualTo(3);
      assertThat(events(reasoner))
          .containsOnlyOnce("review.signed")
          .doesNotContain("review.accepted");
    }
  }

  @Test
  void aProcessThatAsksAboutARejectionCanAllowAnAppeal() {
    try (Reasoner reasoner =
        folder(TWO + "<exclusiveGateway id='g'/> in>a a>g g>b?verdict == \"reject\"; g>out b>out")
            .open()) {
      String id = reasoner.solve(PROBLEM).id();

      assertThat(reviews(reasoner, "one", "service").reject(id, Note.NONE).status())
          .isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reviews(reasoner, "two", "audit").accept(id, Note.NONE).solution())
          .hasToString("power=40, seal=single");
    }
  }

  @Test
  void anAppealOnOneOfTwoBranchesIsRefused() {
    folder(
        TWO
            + "<userTask id='c'/><exclusiveGateway id='g'/><exclusiveGateway"
            + " id='m'/><parallelGateway id='j'/> in>a in>b a>g g>c?verdict == \"reject\"; g>m c>m"
            + " m>j b>j j>out");

    assertThat(Authoring.in(path).check().problems())
        .anyMatch(each -> each.message().contains("an appeal on one branch"));
  }

  @Test
  void workThatIsSentBackGoesToTheSamePeopleButARejectionStands() {
    try (Reasoner reasoner =
        folder(TWO + "<exclusiveGateway id='g'/> in>a a>b b>g g>a?verdict == \"correct\"; g>out")
            .open()) {
      String id = reasoner.solve(PROBLEM).id();
      reviews(reasoner, "one", "service").accept(id, Note.NONE);
      reviews(reasoner, "two", "audit").correct(id, Map.of("power", 45), Note.NONE);
      reviews(reasoner, "one", "service").accept(id, Note.NONE);

      assertThat(reviews(reasoner, "two", "audit").accept(id, Note.NONE).status())
          .isEqualTo(Status.SOLVED);
    }
    try (Reasoner reasoner =
        folder(TWO + "<exclusiveGateway id='g'/> in>a a>g g>out?verdict == \"correct\"; g>b b>out")
            .open()) {
      assertThat(
              reviews(reasoner, "one", "service")
                  .reject(reasoner.solve(Map.of("flow", 300)).id(), Note.NONE)
                  .status())
          .isEqualTo(Status.ABSTAINED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Abstain", "Review"})
  void anAnswerThatARuleStopsAfterItsVerdictIsNoCase(String action) {
    try (Reasoner reasoner =
        folder(
                "<userTask id='a' camunda:candidateGroups='service'/><businessRuleTask id='r'"
                    + " name='settle'/> in>a a>r r>out")
            .rule(
                "Stop",
                "settle",
                "Solution( power > 80 )",
                "insert( new " + action + "( \"Unsafe\" ) );")
            .open()) {
      String id = reasoner.solve(PROBLEM).id();
      Decision stopped =
          reviews(reasoner, "one", "service").correct(id, Map.of("power", 90), Note.NONE);

      assertThat(stopped.reasons()).contains("Unsafe");
      assertThat(reasoner.cases().find(id)).isEmpty();
      if (stopped.waits()) {
        assertThatThrownBy(() -> reviews(reasoner, "two").accept(id, Note.NONE))
            .isInstanceOf(RoleException.class);
        assertThat(reviews(reasoner, "three", "service").accept(id, Note.NONE).status())
            .isEqualTo(Status.SOLVED);
        assertThat(reasoner.cases().find(id)).isPresent();
      }
    }
  }

  @Test
  void aRuleThatAbstainsWhileAReviewWaitsLeavesNothingToAccept() {
    try (Reasoner reasoner =
        folder(
                "<userTask id='a'/><receiveTask id='m' name='lab'/><businessRuleTask id='r'"
                    + " name='settle'/><parallelGateway id='j'/> in>a in>m m>r r>j a>j j>out")
            .rule(
                "Stop", "settle", "Problem( hot == true )", "insert( new Abstain( \"Too hot\" ) );")
            .open()) {
      String id = reasoner.solve(PROBLEM).id();
      Decision told = reasoner.decisions().send(id, "lab", Map.of("hot", true));

      assertThat(told.solution()).isNull();
      assertThat(told.reasons()).contains("Too hot");
      assertThatThrownBy(() -> reviews(reasoner, "one").accept(id, Note.NONE))
          .hasMessageContaining("no solution");
    }
  }

  @Test
  void aMessageThatChangesAFindingAfterTheVerdictCallsForAnother() {
    try (Reasoner reasoner =
        folder("<userTask id='a'/><receiveTask id='m' name='lab'/> in>a a>m m>out").open()) {
      String id = reasoner.solve(PROBLEM).id();
      reviews(reasoner, "one").accept(id, Note.NONE);
      Decision told = reasoner.decisions().send(id, "lab", Map.of("head", 90));

      assertThat(told.status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(told.reasons())
          .anyMatch(each -> each.contains("head = 90, where the problem had 50"));
      assertThat(reasoner.cases().find(id)).isEmpty();
      assertThat(reviews(reasoner, "two").accept(id, Note.NONE).status()).isEqualTo(Status.SOLVED);
    }
  }

  @Test
  void aReviewWhoseGroupIsUnknownIsNobodys() {
    Decision decision =
        folder("<userTask id='a' camunda:candidateGroups='${problem.fluid}'/> in>a a>out")
            .solve(PROBLEM);

    assertThat(decision.status()).isEqualTo(Status.ABSTAINED);
    assertThat(decision.reasons()).singleElement().asString().contains("problem.fluid");
  }

  @Test
  void twoOfThreeSufficeAndEachClaimsTheirOwn() {
    String part =
        "<userTask"
            + " id='a'><multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality><completionCondition>${nrOfCompletedInstances"
            + " >= 2}</completionCondition></multiInstanceLoopCharacteristics></userTask> in>a"
            + " a>out";
    try (Reasoner reasoner = folder(part).open()) {
      String id = reasoner.solve(PROBLEM).id();
      reviews(reasoner, "one").claim(id);

      assertThat(reviews(reasoner, "two").at("a#3").claim(id).tasks())
          .map(WaitingReview.Task::claimant)
          .containsExactly("one", null, "two");
      assertThatThrownBy(() -> reviews(reasoner, "three").at("a#1").accept(id, Note.NONE))
          .hasMessageContaining("one has claimed");
      assertThat(reviews(reasoner, "two").correct(id, Map.of("power", 9), Note.NONE).outcomes())
          .map(Outcome::task)
          .containsExactly("a#3");
      assertThat(reviews(reasoner, "three").accept(id, Note.NONE).solution())
          .hasToString("power=9, seal=single");
      assertThat(events(reasoner)).endsWith("review.corrected", "decision.finished");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<userTask"
            + " id='a'><potentialOwner><resourceAssignmentExpression><formalExpression>group(service),"
            + " user(x)</formalExpression></resourceAssignmentExpression></potentialOwner></userTask>",
        "<laneSet><lane id='l'"
            + " name='service'><flowNodeRef>a</flowNodeRef></lane></laneSet><userTask id='a'/>",
        "<userTask id='a' camunda:assignee='one' camunda:candidateGroups='finance'/>",
        "<userTask id='a' camunda:candidateGroups='${solution.power > 10 ? \"service\" :"
            + " \"finance\"}'/>",
        "<userTask id='a'><extensionElements><zeebe:assignmentDefinition"
            + " candidateGroups='=[\"service\"]'/></extensionElements></userTask>",
        "<userTask id='a'><ioSpecification><dataInput id='g'"
            + " name='GroupId'/></ioSpecification><dataInputAssociation><targetRef>g</targetRef><assignment><from>service</from></assignment></dataInputAssociation></userTask>"
      })
  void everyWayToNameAnOwnerCounts(String task) {
    try (Reasoner reasoner = folder(task + " in>a a>out").open()) {
      reasoner.solve(PROBLEM);

      assertThat(reviews(reasoner, "one", "service").count()).isOne();
      assertThat(reviews(reasoner, "two", "finance").count()).isZero();
    }
  }

  @Test
  void rulesAfterAReviewSeeTheFactsFromBeforeItEditTheAnswerAndCanAskForAnother() {
    String part =
        TWO
            + "<businessRuleTask id='r' name='settle'/><exclusiveGateway id='g'/> in>a a>r r>g"
            + " g>b?status == \"needs-review\"; g>out b>out";
    Folder folder =
        folder(part)
            .with(
                "rules/a.drl",
                """
                declare Discount amount : Double ends : LocalDate tags : List end
                rule "Grant" ruleflow-group "transform" when then insert( new Discount( 5.0, LocalDate.parse( "2030-01-01" ), List.of( "a", 1L ) ) ); end
                rule "Deduct" ruleflow-group "settle" when Discount( $d : amount, ends.year == 2030, tags contains "a" ) $s : Solution( power != null ) Assessment( coverage > 0 )
                then $s.setPower( $s.getPower() - $d ); end
                rule "Large" ruleflow-group "settle" salience -1 when Solution( power > 100 ) then insert( new Review( "Large" ) ); end
                rule "Not kept" ruleflow-group "retain" when Discount() Solution( seal == "double" ) then insert( new Discard( "Discounted" ) ); end
                """);
    String small = folder.solve(PROBLEM).id();
    String large = folder.solve(Map.of("flow", 400, "head", 50)).id();

    try (Reasoner reasoner = folder.open()) {
      Reviews service = reviews(reasoner, "one", "service");
      assertThat(service.accept(small, Note.NONE).solution().number("power")).hasValue(35);
      assertThat(reasoner.cases().find(small).orElseThrow().solution().number("power"))
          .hasValue(40);
      assertThat(
              reasoner.confirm(small, Map.of("seal", "double")).outcome().orElseThrow().discarded())
          .isEqualTo("Discounted");
      assertThat(service.accept(large, Note.NONE).reasons()).contains("Large");
      assertThat(
              reviews(reasoner, "two", "audit").accept(large, Note.NONE).solution().number("power"))
          .hasValue(115);
    }
  }

  @Test
  void aTimerThatCutsOffTheSecondApprovalLeavesNoAnswer() {
    String timer =
        "<boundaryEvent id='t'"
            + " attachedToRef='b'><timerEventDefinition><timeDuration>PT0.01S</timeDuration></timerEventDefinition></boundaryEvent>";
    try (Reasoner reasoner = folder(timer + IN_A_ROW + " t>end").open()) {
      String id = reasoner.solve(PROBLEM).id();
      reviews(reasoner, "one", "service").accept(id, Note.NONE);

      Waiting.until(() -> reasoner.reviews().fireTimers(), fired -> fired > 0);

      assertThat(reasoner.decisions().get(id).status()).isEqualTo(Status.ABSTAINED);
      assertThat(events(reasoner)).endsWith("review.expired", "decision.finished");
    }
  }

  private static Reviews reviews(Reasoner reasoner, String name, String... groups) {
    return reasoner.as(new Caller(name, "", Role.REVIEWER, List.of(groups))).reviews();
  }

  private Folder folder(String part) {
    return Folder.pumps(path)
        .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}")
        .with("cycle.bpmn", Bpmn.PLAIN.after(part).toString());
  }

  private static List<String> events(Reasoner reasoner) {
    return reasoner.events().after(0, 100, Event.BUSINESS).items().stream()
        .map(Event::type)
        .toList();
  }
}
