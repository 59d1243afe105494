package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.precedent.model.Case;
import dev.precedent.model.Picture;
import dev.precedent.model.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TourTest {
  private static Tour tour;

  @BeforeAll
  static void train() {
    tour = new Tour(60);
  }

  @AfterAll
  static void close() {
    tour.close();
  }

  @Test
  void retainedSettingsBeatTheBestFixedOneOnHeldOutPictures() {
    assertEquals(120, tour.advisor.count());
    assertTrue(tour.advisedQuality() > tour.bestFixedQuality() + 0.005);
  }

  @Test
  void aWeakInterpretationLoopsBackWithOtherParameters() {
    int looped = 0;
    int right = 0;
    for (Scene scene : tour.heldOut) {
      Interpretation work = tour.interpreter.interpret(scene.picture());
      List<Interpretation.Attempt> attempts = work.getAttempts();
      assertEquals(attempts.get(0).whole().status() != Status.SOLVED, attempts.size() > 1);
      assertTrue(
          attempts.size() == 1 || !attempts.get(1).setting().equals(attempts.get(0).setting()));
      looped += attempts.size() > 1 ? 1 : 0;
      right += work.best().finding().equals(scene.finding()) ? 1 : 0;
    }
    assertTrue(
        looped > 5 && right >= 0.85 * tour.heldOut.size(), looped + " looped, " + right + " right");
  }

  @Test
  void rulesPutAPictureIntoWords() {
    Interpretation work = tour.interpreter.interpret(tour.heldOut.get(1).picture());

    assertEquals("shrinkage: round, with a fuzzy margin", work.description());
    assertTrue(
        work.best().words().rules().stream()
            .anyMatch(rule -> rule.name().startsWith("Fuzzy margin")));
  }

  @Test
  void wordsFindPicturesThroughAPrototype() {
    List<Case> found = tour.interpreter.picturesOf(Map.of("form", "lobed"), 3);

    assertEquals(List.of("inclusion", "inclusion", "inclusion"), Tour.findings(found));
    assertEquals(true, found.get(0).get("prototype").plain());
    assertTrue(found.get(0).get("picture") instanceof Picture);
  }

  @Test
  void aPictureFindsItsLike() {
    assertEquals(
        List.of("crack", "crack", "crack"),
        Tour.findings(tour.interpreter.picturesLike(tour.heldOut.get(2).picture(), 3)));
  }
}
