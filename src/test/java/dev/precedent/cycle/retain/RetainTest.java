package dev.precedent.cycle.retain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.WaitingReview;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetainTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 150, "head", 50, "fluid", "water");
  private static final String REVIEWED = Folder.PUMPS + "revise: {reviewUncalibrated: true}";

  @TempDir Path path;

  @Test
  void aCorrectionServesTheNextProblem() {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      Decision first = reasoner.solve(PROBLEM);
      assertThat(first.solution().text("seal")).hasValue("single");
      assertThat(reasoner.cases().count()).as("an unconfirmed answer is no case").isEqualTo(3);
      reasoner.confirm(
          first.id(), Map.of("seal", "double", "power", 55), new Note("me", "It leaked"));
      Decision next = reasoner.solve(Map.of("flow", 155, "head", 50, "fluid", "water"));
      assertThat(next.solution().text("seal")).hasValue("double");
      assertThat(next.precedents().get(0).id()).isEqualTo(first.id());
      assertThat(next.precedents().get(0).explanation()).isEqualTo("It leaked");
    }
  }

  @Test
  void anEmptyCaseBaseAbstainsUntilAConfirmationGivesItACase() {
    try (Reasoner reasoner = new Folder(path).with("domain.yaml", Folder.PUMPS).open()) {
      Decision first = reasoner.solve(PROBLEM);
      assertThat(first.reasons()).containsExactly("No case is stored yet");
      assertThatThrownBy(() -> reasoner.confirm(first.id(), Map.of()))
          .hasMessageContaining("has no solution to confirm");
      assertThat(reasoner.confirm(first.id(), Map.of("power", 5, "seal", "single")).status())
          .isEqualTo(Status.ABSTAINED);
      assertThat(reasoner.solve(PROBLEM).solution()).hasToString("power=5, seal=single");
    }
  }

  @Test
  void anOutcomeIsRetainedOnceAndALaterConfirmationRevisesThatCase() {
    try (Reasoner reasoner = Folder.pumps(path).with("domain.yaml", REVIEWED).open()) {
      String id = reasoner.solve(PROBLEM).id();
      Decision accepted = reasoner.reviews().accept(id, Note.NONE);
      assertThat(reasoner.confirm(id, Map.of())).isEqualTo(accepted);
      reasoner.cases().edit(id, Map.of("head", 51));
      reasoner.confirm(id, Map.of("power", 70));
      reasoner.confirm(id, Map.of("power", 70));
      assertThat(reasoner.cases().count()).isEqualTo(4);
      assertThat(reasoner.cases().history(id))
          .extracting(state -> state.origin().action())
          .containsExactly("accept", "edit", "confirm");
      assertThat(reasoner.cases().find(id).orElseThrow().get("head")).hasToString("51");
      assertThat(reasoner.cases().find(id).orElseThrow().get("power")).hasToString("70");
    }
  }

  @Test
  void aRetainedCaseThatTurnsOutWrongIsRetiredEvenIfItsSuccessorIsDiscarded() {
    try (Reasoner reasoner =
        Folder.pumps(path)
            .rule(
                "Only errors",
                "retain",
                "Confirmed( right == true )",
                "insert( new Discard( \"Known\" ) );")
            .open()) {
      Decision decision = reasoner.solve(PROBLEM);
      reasoner.confirm(decision.id(), Map.of("seal", "double"));
      assertThat(reasoner.cases().find(decision.id())).isPresent();
      reasoner.confirm(decision.id(), Map.of("seal", "single"));
      assertThat(reasoner.cases().find(decision.id())).isEmpty();
    }
  }

  @Test
  void aReviewTakesOneVerdict() {
    try (Reasoner reasoner = Folder.pumps(path).with("domain.yaml", REVIEWED).open()) {
      String id = reasoner.solve(PROBLEM).id();
      assertThatThrownBy(() -> reasoner.reviews().correct(id, Map.of("seal", "dubble"), Note.NONE))
          .hasMessageContaining("Did you mean \"double\"?");
      assertThat(reasoner.reviews().list()).extracting(WaitingReview::id).containsExactly(id);
      Decision rejected = reasoner.reviews().reject(id, Note.NONE);
      assertThat(rejected.status()).isEqualTo(Status.ABSTAINED);
      assertThat(rejected.solution()).isNull();
      assertThat(reasoner.reviews().list()).isEmpty();
      assertThatThrownBy(() -> reasoner.reviews().accept(id, Note.NONE))
          .hasMessageContaining("already has the verdict reject");
      assertThat(reasoner.cases().count()).isEqualTo(3);
    }
  }

  @Test
  void confirmingAWaitingDecisionEndsItsReview() {
    try (Reasoner reasoner = Folder.pumps(path).with("domain.yaml", REVIEWED).open()) {
      assertThat(reasoner.confirm(reasoner.solve(PROBLEM).id(), Map.of()).steps())
          .endsWith("review", "retain");
      assertThat(reasoner.reviews().list()).isEmpty();
    }
  }

  @Test
  void aWaitingReviewFinishesUnderTheKnowledgeThatItBeganWith() {
    Folder folder = Folder.pumps(path).with("domain.yaml", REVIEWED);
    String id = folder.solve(PROBLEM).id();
    folder.with("rules/retain.drl", "not even DRL").with("cycle.bpmn", "not even XML");
    assertThat(
            folder
                .use(reasoner -> reasoner.reviews().accept(id, Note.NONE))
                .outcome()
                .orElseThrow()
                .retained())
        .isEqualTo(id);
  }

  @Test
  void aReviewerCanUseAValueThatWasAddedWhileTheReviewWaited() {
    Folder folder = Folder.pumps(path).with("domain.yaml", REVIEWED);
    String id = folder.solve(PROBLEM).id();
    folder
        .with("domain.yaml", REVIEWED.replace("double]", "double, triple]"))
        .use(reasoner -> reasoner.reviews().correct(id, Map.of("seal", "triple"), Note.NONE));
    assertThat(folder.solve(PROBLEM).solution().text("seal")).hasValue("triple");
  }

  @Test
  void aFailingRetainRuleLeavesTheReviewWaiting() {
    try (Reasoner reasoner =
        Folder.pumps(path)
            .with("domain.yaml", REVIEWED)
            .rule("Bad", "retain", "Solution( power > 999 )", "throw new RuntimeException();")
            .open()) {
      String id = reasoner.solve(PROBLEM).id();
      assertThatThrownBy(() -> reasoner.reviews().correct(id, Map.of("power", 1000), Note.NONE))
          .isInstanceOf(RuleException.class);
      assertThat(reasoner.reviews().accept(id, Note.NONE).outcomes()).hasSize(1);
    }
  }

  @Test
  void aDryRunStoresNothing() {
    try (Reasoner reasoner = Folder.pumps(path).with("domain.yaml", REVIEWED).open()) {
      assertThat(reasoner.dryRun(PROBLEM).status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reasoner.decisions().latest(9)).isEmpty();
    }
  }
}
