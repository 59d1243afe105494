package dev.precedent.monitoring;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.model.process.Alarm;
import dev.precedent.model.vocabulary.Attribute;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * How the outcomes of one learning's answers stand against its promises: the error limit, and the
 * confidence of all answers and of each class.
 */
public final class PromiseTests {
  /** Before any outcome. */
  public static final PromiseTests NONE = new PromiseTests(0, List.of());

  /**
   * No calibration is exact, so the odds of an error may be this many times those that it gives.
   */
  private static final double SLACK = 1.5;

  /**
   * Errors within the limit are no cause for an alarm, however sure their answers; and so many
   * outcomes may always be misreported.
   */
  private static final double SLIPS = 0.015;

  /**
   * An answer that is not calibrated promises nothing, but if it skips review it must not be wrong
   * more often than this.
   */
  private static final double UNCALIBRATED = 0.2;

  @JsonProperty private final long outcomes;

  /** Those that have any evidence. */
  @JsonProperty private final List<SequentialTest> tests;

  @JsonCreator
  PromiseTests(
      @JsonProperty("outcomes") long outcomes, @JsonProperty("tests") List<SequentialTest> tests) {
    this.outcomes = outcomes;
    this.tests = tests;
  }

  public long outcomes() {
    return outcomes;
  }

  /** Oldest first. */
  public List<Alarm> alarms() {
    return tests.stream()
        .filter(SequentialTest::alarms)
        .map(SequentialTest::alarm)
        .sorted(Comparator.comparing(Alarm::since))
        .toList();
  }

  /** The most that may be wrong of the answers that skip review, if a domain has such a limit. */
  public static Optional<Double> limit(Domain domain) {
    return domain.budget().stated() || domain.vocabulary().solutionKind().hasUsualErrorLimit()
        ? Optional.of(domain.budget().maxError())
        : Optional.empty();
  }

  /** These tests after one more outcome, which came at some time. */
  public PromiseTests then(Observation seen, String at, Domain domain) {
    Decision decision = seen.decision();
    // An open category may hold a name, which no alarm is to keep.
    List<Attribute> listed =
        domain.vocabulary().categories().stream()
            .filter(each -> !each.type().takesAnyText() && each.type().isPlain())
            .toList();
    Values truth = requireNonNull(seen.result()).truth().only(listed);
    List<SequentialTest> next = new ArrayList<>(tests);
    if (seen.course().isSure()) {
      (decision.calibrated() ? limit(domain) : Optional.of(UNCALIBRATED))
          .ifPresent(
              limit ->
                  feed(
                      next,
                      SequentialTest.ERRORS,
                      Values.NONE,
                      new SequentialTest.Draw(seen.isWrong(), limit, limit, truth, at)));
    }
    if (decision.calibrated()) {
      double doubt = 1 - decision.confidence();
      double allowed = Math.max(SLIPS, domain.budget().maxError());
      SequentialTest.Draw draw =
          new SequentialTest.Draw(
              seen.isWrong(),
              doubt,
              allowed + (1 - allowed) * SLACK * doubt / (1 + (SLACK - 1) * doubt),
              truth,
              at);
      Values answer = seen.answer().only(listed);
      boolean known = !answer.isEmpty() && find(next, SequentialTest.CALIBRATION, answer).alarms();
      // The errors of a class that has an alarm of its own say nothing of the others.
      if (!known || find(next, SequentialTest.CALIBRATION, Values.NONE).alarms()) {
        feed(next, SequentialTest.CALIBRATION, Values.NONE, draw);
      }
      if (known
          || (!answer.isEmpty() && !find(next, SequentialTest.CALIBRATION, Values.NONE).alarms())) {
        feed(next, SequentialTest.CALIBRATION, answer, draw);
      }
    }
    return new PromiseTests(outcomes + 1, List.copyOf(next));
  }

  PromiseTests renamed(UnaryOperator<Values> today) {
    return new PromiseTests(outcomes, tests.stream().map(each -> each.renamed(today)).toList());
  }

  PromiseTests counting(long all) {
    return new PromiseTests(all, tests);
  }

  private static SequentialTest find(List<SequentialTest> tests, String kind, Values answer) {
    return tests.stream()
        .filter(each -> each.kind().equals(kind) && each.answer().equals(answer))
        .findFirst()
        .orElseGet(() -> SequentialTest.fresh(kind, answer));
  }

  private static void feed(
      List<SequentialTest> tests, String kind, Values answer, SequentialTest.Draw draw) {
    SequentialTest before = find(tests, kind, answer);
    SequentialTest after = before.then(draw);
    tests.remove(before);
    if (after.run().outcomes() > 0) {
      tests.add(after);
    }
  }
}
