package dev.precedent.decisions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A caller cannot overrule a reviewer. */
class ReviewedOutcomeTest {
  private static final Map<String, Object> SMALL =
      Map.of("flow", 110, "head", 50, "fluid", "water", "wear", "low");
  private static final Map<String, Object> LARGE =
      Map.of("flow", 390, "head", 50, "fluid", "water", "wear", "low");
  private static final Note MEASURED = new Note("", "Measured");
  private static final Note REPORTED = new Note("", "Reported");

  private Reasoner reasoner;
  private Reasoner caller;
  private Reasoner reviewer;

  @BeforeEach
  void open(@TempDir Path path) {
    reasoner =
        Folder.pumps(path)
            .rule("Large", "revise", "Problem( flow > 300 )", "insert( new Review( \"Large\" ) );")
            .open();
    caller = reasoner.as(new Caller("engine", "", Role.CALLER));
    reviewer = reasoner.as(new Caller("desk", "", Role.REVIEWER));
  }

  @AfterEach
  void close() {
    reasoner.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"accept", "correct", "reject", "confirm", "edit", "retire", "protect"})
  void anotherOutcomeWaitsForAReviewerHoweverSmallTheDifference(String action) {
    String id = settled(action);
    Optional<Case> before = reasoner.cases().find(id);
    double other =
        before.map(each -> each.solution().number("power").orElseThrow()).orElse(60.0) + 0.5;

    Decision held = caller.confirm(id, Map.of("power", other, "seal", "single"), REPORTED);

    assertThat(held.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(held.holdsOutcome()).isTrue();
    assertThat(reasoner.cases().find(id)).isEqualTo(before);
    reviewer.reviews().reject(id, MEASURED);
    assertThat(reasoner.cases().find(id)).isEqualTo(before);
    assertThat(caller.confirm(id, Map.of("power", other, "seal", "single")).holdsOutcome())
        .isTrue();
    reviewer.reviews().accept(id, MEASURED);
    assertThat(reasoner.cases().get(id).solution().number("power")).hasValue(other);
  }

  @ParameterizedTest
  @ValueSource(strings = {"accept", "correct", "confirm", "edit", "retire", "protect"})
  void theSameOutcomeIsTakenAndLeavesTheCaseAsItIs(String action) {
    String id = settled(action);
    var before = reasoner.cases().history(id);

    Decision after =
        caller.confirm(id, before.get(before.size() - 1).value().solution().known(), REPORTED);

    assertThat(after.status()).isEqualTo(Status.SOLVED);
    assertThat(reasoner.cases().history(id)).isEqualTo(before);
  }

  @Test
  void rejectingOneHeldOutcomeAfterAnotherLeavesTheSettledSolution() {
    String id = settled("correct");
    Values settled = reasoner.cases().get(id).solution();
    for (int power : List.of(71, 72)) {
      caller.confirm(id, Map.of("power", power), REPORTED);
      assertThat(reviewer.reviews().reject(id, MEASURED).solution()).isEqualTo(settled);
    }
  }

  @Test
  void aCallerStillMendsItsOwnOutcome() {
    String id = settled("none");

    assertThat(caller.confirm(id, Map.of("power", 50)).holdsOutcome()).isFalse();
    assertThat(reasoner.cases().get(id).solution().number("power")).hasValue(50);
  }

  @Test
  void answersDoNotSupersedeAClaimedReview() {
    String id = caller.solve(LARGE).id();
    reviewer.reviews().claim(id);

    assertThatThrownBy(() -> caller.decisions().answer(id, Map.of("flow", 100)))
        .hasMessageContaining("desk has claimed the review");
    assertThat(reasoner.decisions().latest(9)).hasSize(1);
    reviewer.reviews().release(id, false);
    assertThat(caller.decisions().answer(id, Map.of("flow", 100)).follows()).isEqualTo(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"accept", "confirm", "edit"})
  void aCallerDoesNotSupersedeAReviewersCase(String action) {
    String id = settled(action);
    String later = laterCase();

    assertThatThrownBy(() -> caller.decisions().supersedeDoubles(later))
        .hasMessageContaining("not yours to supersede");
    reviewer.decisions().supersedeDoubles(later);
    assertThat(reasoner.cases().find(id)).isEmpty();
  }

  @Test
  void aRepeatedSupersessionHasNoSecondEffect() {
    settled("none");
    String later = laterCase();
    Reasoner once = reasoner.as(new Caller("engine", "key", Role.CALLER));
    Decision first = once.decisions().supersedeDoubles(later);
    String latest = laterCase();

    assertThat(once.decisions().supersedeDoubles(later)).isEqualTo(first);
    assertThat(reasoner.cases().find(latest)).isPresent();
  }

  private String laterCase() {
    return caller
        .confirm(
            caller
                .solve(Map.of("flow", 90, "head", 50, "fluid", "water", "wear", "low"), "order")
                .id(),
            Map.of("power", 38))
        .id();
  }

  private String settled(String action) {
    boolean verdict = action.matches("accept|correct|reject");
    String id = caller.solve(verdict ? LARGE : SMALL, "order").id();
    if (!verdict) {
      caller.confirm(id, Map.of("power", 44));
    }
    switch (action) {
      case "accept" -> reviewer.reviews().accept(id, MEASURED);
      case "correct" -> reviewer.reviews().correct(id, Map.of("power", 99), MEASURED);
      case "reject" -> reviewer.reviews().reject(id, MEASURED);
      case "confirm" -> reviewer.confirm(id, Map.of("power", 46), MEASURED);
      case "edit" -> reviewer.cases().edit(id, Map.of("power", 46), "Measured");
      case "retire" -> reviewer.cases().retire(id);
      case "protect" -> reviewer.cases().protect(id, true);
      default -> {}
    }
    return id;
  }
}
