package dev.precedent.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.knowledge.ErrorBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReviewThresholdTest {
  private static final ErrorBudget STATED = new ErrorBudget(0.05, 0.05, true, true);

  @Test
  void theBoundIsClopperAndPearsons() {
    assertThat(ReviewThreshold.bound(0, 59, 0.05))
        .isCloseTo(1 - Math.pow(0.05, 1 / 59.0), within(1e-6));
    assertThat(ReviewThreshold.bound(9, 10, 0.05)).isCloseTo(Math.pow(0.95, 0.1), within(1e-6));
  }

  @Test
  void aProvenThresholdBreaksItsPromiseNoMoreOftenThanTheRisk() {
    Random random = new Random(1);
    int proven = 0;
    int broken = 0;
    for (int run = 0; run < 200; run++) {
      // Confidence is uniform from 0.8 to 1 and true, so the error above t is (1 - t) / 2.
      List<ReviewThreshold.Mark> marks = new ArrayList<>();
      random
          .doubles(2000, 0.8, 1)
          .forEach(
              p ->
                  marks.add(
                      new ReviewThreshold.Mark(p, random.nextDouble() < p, "", marks.size())));
      LearnReport.Review review = ReviewThreshold.choose(marks, STATED, 0);
      proven += review.proof() == LearnReport.Proof.PROVEN ? 1 : 0;
      broken += (1 - review.threshold()) / 2 > 0.05 ? 1 : 0;
    }
    assertThat(proven).isGreaterThan(100);
    assertThat(broken).isLessThanOrEqualTo(10);
  }

  @Test
  void missesThatNoConfidenceBetraysSendAllToReviewOnlyIfAnErrorIsStated() {
    List<ReviewThreshold.Mark> marks = new ArrayList<>();
    IntStream.range(0, 900)
        .forEach(i -> marks.add(new ReviewThreshold.Mark(0.99, true, "common", marks.size())));
    IntStream.range(0, 100)
        .forEach(
            i ->
                marks.add(
                    new ReviewThreshold.Mark(i < 10 ? 0.6 : 0.99, i >= 18, "rare", marks.size())));
    assertThat(ReviewThreshold.choose(marks, STATED, 0).threshold()).isEqualTo(1);
    assertThat(ReviewThreshold.choose(marks, ErrorBudget.DEFAULT, 0).threshold()).isEqualTo(0.99);
  }

  @Test
  void aRareClassCannotHideInAGoodAverage() {
    List<ReviewThreshold.Mark> marks = new ArrayList<>();
    IntStream.range(0, 1000)
        .forEach(
            i -> marks.add(new ReviewThreshold.Mark(0.9 + i / 1e4, true, "common", marks.size())));
    IntStream.range(0, 10)
        .forEach(i -> marks.add(new ReviewThreshold.Mark(0.91, false, "rare", marks.size())));
    assertThat(ReviewThreshold.choose(marks, STATED, 0).missed()).isEmpty();
    assertThat(ReviewThreshold.choose(marks, new ErrorBudget(0.05, 0.05, false, true), 0).missed())
        .containsEntry("rare", 10);
  }
}
