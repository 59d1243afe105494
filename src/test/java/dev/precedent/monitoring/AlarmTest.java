package dev.precedent.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.Event;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Plant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlarmTest {
  private static final Map<String, Object> SURE = Map.of("speed", 9.505, "load", 5.005);

  @TempDir Path path;
  private final Plant plant = new Plant();

  private List<Decision> untilTheAlarm(Reasoner reasoner) {
    List<Decision> made = new ArrayList<>();
    while (reasoner.alarms().stream().noneMatch(alarm -> alarm.answers().isEmpty())) {
      made.addAll(plant.run(reasoner, 1, Plant::inverted));
      assertThat(made).hasSizeLessThan(20);
    }
    return made;
  }

  @Test
  void invertedOutcomesRaiseAnAlarmThatSendsAnswersToReviewOnEveryNodeUntilTheyRecover() {
    Folder folder =
        Plant.learned(path, "")
            .rule("Keep none", "retain", "Confirmed()", "insert( new Discard( \"no\" ) );");
    try (Reasoner reasoner = folder.open();
        Reasoner other = folder.open()) {
      plant.run(reasoner, 60, Plant::truth);
      assertThat(reasoner.alarms()).isEmpty();
      assertThat(other.dryRun(SURE).status()).isEqualTo(Status.SOLVED);

      untilTheAlarm(reasoner);

      Decision stopped = other.solve(SURE);
      assertThat(stopped.status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(stopped.rules()).extracting(Firing::name).contains("Review while an alarm holds");
      assertThat(reasoner.events().after(0, 100, List.of("alarm.")).items())
          .extracting(Event::type)
          .containsOnly("alarm.raised");

      plant.run(reasoner, 130, Plant::truth);
      assertThat(reasoner.alarms()).isEmpty();
      assertThat(other.dryRun(SURE).status()).isEqualTo(Status.SOLVED);
      assertThat(reasoner.decisions().replay(stopped.id()).same()).isTrue();
      assertThat(reasoner.events().after(0, 100, List.of("alarm.ended")).items())
          .extracting(Event::detail)
          .isNotEmpty()
          .allMatch(why -> why.startsWith("The outcomes have recovered"));
    }
  }

  @Test
  void anAlarmOutlivesAnEditAndARenameButNotALearning() {
    Folder folder = Plant.learned(path, "");
    folder.use(this::untilTheAlarm);
    folder.rule(
        "Mine",
        "revise",
        "MonitorAlarm( kind == \"errors\" || kind == \"calibration\" ) Problem( load > 9 )",
        "insert( new Abstain( \"Not now\" ) );");
    try (Reasoner reasoner = folder.open()) {
      reasoner.vocabulary().renameValues("state", List.of("failed"), "broken");
      assertThat(reasoner.dryRun(SURE).reasons().toString()).contains("An alarm holds");
      assertThat(reasoner.dryRun(Map.of("speed", 1, "load", 9.5)).status())
          .isEqualTo(Status.ABSTAINED);

      assertThat(reasoner.learn().result()).isNotEqualTo(LearnReport.Result.KEPT_LEARNED);
      assertThat(reasoner.alarms()).isEmpty();
      assertThat(reasoner.events().after(0, 100, List.of("alarm.ended")).items())
          .extracting(Event::detail)
          .isNotEmpty()
          .allMatch(why -> why.startsWith("The knowledge was replaced"));
    }
  }

  @Test
  void mendingMistakenOutcomesEndsTheirAlarm() {
    try (Reasoner reasoner = Plant.learned(path, "").open()) {
      for (Decision each : untilTheAlarm(reasoner)) {
        reasoner.confirm(
            each.id(),
            Map.of(
                "state",
                Plant.truth(Map.of("speed", each.problem().number("speed").orElseThrow()))));
      }
      assertThat(reasoner.alarms()).isEmpty();
    }
  }

  @Test
  void aScenarioKnowsNothingOfTheAlarmThatItsDecisionMet() {
    Folder folder = Plant.learned(path, "");
    folder.use(this::untilTheAlarm);
    assertThat(Output.of("scenario", path, folder.solve(SURE).id()).status()).isZero();
    assertThat(Output.of("test", path).status()).isZero();
    assertThat(Output.of("solve", path, "speed=1", "load=1").err())
        .contains("An alarm has held since");
  }

  @Test
  void theTestFindsATripledErrorSoonAndSeldomFindsOneThatIsNotThere() {
    ToIntBiFunction<Double, Integer> delay =
        (error, seed) -> {
          SplittableRandom random = new SplittableRandom(seed);
          SequentialTest test = SequentialTest.fresh(SequentialTest.ERRORS, Values.NONE);
          int outcomes = 0;
          for (; !test.alarms() && outcomes < 2_000; outcomes++) {
            test =
                test.then(
                    new SequentialTest.Draw(
                        random.nextDouble() < error, 0.05, 0.05, Values.NONE, "now"));
          }
          return outcomes;
        };
    assertThat(IntStream.range(0, 400).filter(seed -> delay.applyAsInt(0.05, seed) < 2_000).count())
        .isLessThan(20);
    assertThat(IntStream.range(0, 400).filter(seed -> delay.applyAsInt(0.15, seed) > 300).count())
        .isLessThan(20);
  }

  @Test
  void anAlarmAboutOneClassSparesTheOthers() {
    Function<String, Values> state = name -> new Values(Map.of("state", new Value.Symbol(name)));
    SequentialTest test = SequentialTest.fresh(SequentialTest.CALIBRATION, state.apply("a"));
    for (int i = 0; i < 5; i++) {
      test = test.then(new SequentialTest.Draw(true, 0.01, 0.05, state.apply("b"), "now"));
    }
    assertThat(Stream.of("a", "b", "c").map(state).map(test.alarm()::affects))
        .containsExactly(true, true, false);
  }
}
