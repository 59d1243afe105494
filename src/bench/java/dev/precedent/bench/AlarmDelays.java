package dev.precedent.bench;

import dev.precedent.Internals;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Candidate;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.monitoring.Observation;
import dev.precedent.monitoring.PromiseTests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How soon an alarm comes, and how often without cause. A domain learns from half of a set, and
 * each stream draws from its answers to the other half. The cases stay as they were.
 */
final class AlarmDelays {
  private static final int STREAMS = 50;
  private static final int LENGTH = 2_000;

  /** The outcomes before a change. */
  private static final int BEFORE = 200;

  private final Domain domain;
  private final List<Observation> answers;

  private AlarmDelays(Domain domain, List<Observation> answers) {
    this.domain = domain;
    this.answers = answers;
  }

  /**
   * The median and the ninth decile of the delays, and the part of the streams with a false alarm.
   */
  static void print(String name) throws IOException {
    List<List<Double>> columns = Stream.<List<Double>>generate(ArrayList::new).limit(5).toList();
    try (PublicSet set = new PublicSet(name)) {
      List<Values> common =
          set.cases().stream()
              .collect(Collectors.groupingBy(Case::solution, Collectors.counting()))
              .entrySet()
              .stream()
              .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
              .map(Map.Entry::getKey)
              .limit(2)
              .toList();
      for (PublicSet.Split split : set.splits(2)) {
        set.with(
            "",
            split.seen(),
            reasoner -> {
              reasoner.learn();
              AlarmDelays streams =
                  new AlarmDelays(
                      Internals.domain(reasoner),
                      split.held().parallelStream()
                          .map(
                              each ->
                                  observed(
                                      reasoner.dryRun(each.problem().known()), each.solution()))
                          .toList());
              columns
                  .get(0)
                  .add(
                      streams.answers.stream().filter(each -> each.course().isSure()).count()
                          * 100.0
                          / streams.answers.size());
              for (int seed = 0; seed < STREAMS; seed++) {
                SplittableRandom random = new SplittableRandom(seed);
                DoubleFunction<UnaryOperator<Observation>> erring =
                    error ->
                        seen ->
                            seen.course().isSure()
                                ? with(
                                    seen,
                                    random.nextDouble() >= error
                                        ? seen.answer()
                                        : common.get(common.get(0).equals(seen.answer()) ? 1 : 0))
                                : seen;
                UnaryOperator<Observation> swapped =
                    seen ->
                        common.contains(seen.result().truth())
                            ? with(seen, common.get(1 - common.indexOf(seen.result().truth())))
                            : seen;
                columns.get(1).add(streams.delay(seen -> seen, swapped, random) - BEFORE);
                columns
                    .get(2)
                    .add(streams.delay(erring.apply(0.05), erring.apply(0.15), random) - BEFORE);
                columns
                    .get(3)
                    .add(streams.delay(seen -> seen, seen -> seen, random) <= LENGTH ? 100.0 : 0);
                columns
                    .get(4)
                    .add(
                        streams.delay(erring.apply(0.05), erring.apply(0.05), random) <= LENGTH
                            ? 100.0
                            : 0);
              }
            });
      }
    }
    IntFunction<double[]> column = i -> columns.get(i).stream().mapToDouble(each -> each).toArray();
    IntFunction<String> delays =
        i ->
            "%.0f, %.0f"
                .formatted(
                    StatUtils.percentile(column.apply(i), 50),
                    StatUtils.percentile(column.apply(i), 90));
    Patterns.print(
        "| %s | %.0f | %s | %s | %.0f | %.0f |",
        name,
        StatUtils.mean(column.apply(0)),
        delays.apply(1),
        delays.apply(2),
        StatUtils.mean(column.apply(3)),
        StatUtils.mean(column.apply(4)));
  }

  /** How many outcomes come until the first alarm. */
  private double delay(
      UnaryOperator<Observation> before,
      UnaryOperator<Observation> after,
      SplittableRandom random) {
    PromiseTests tests = PromiseTests.NONE;
    while (tests.alarms().isEmpty() && tests.outcomes() <= BEFORE + LENGTH) {
      tests =
          tests.then(
              (tests.outcomes() < BEFORE ? before : after)
                  .apply(answers.get(random.nextInt(answers.size()))),
              "now",
              domain);
    }
    return (double) tests.outcomes();
  }

  private static Observation observed(Decision decision, Values truth) {
    return with(
        new Observation(
            decision,
            decision.status() == Status.SOLVED
                ? Observation.Course.UNREVIEWED
                : Observation.Course.REVIEWED,
            decision.problem(),
            decision.candidates().stream().findFirst().map(Candidate::solution).orElse(Values.NONE),
            null),
        truth);
  }

  private static Observation with(Observation seen, Values truth) {
    return new Observation(
        seen.decision(),
        seen.course(),
        seen.problem(),
        seen.answer(),
        new Observation.Result(truth, truth.equals(seen.answer())));
  }
}
