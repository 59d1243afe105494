package dev.precedent.evaluation;

import dev.precedent.model.Candidate;
import dev.precedent.model.Status;
import dev.precedent.model.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How well the confidence and support of some trials tell right answers from wrong ones. */
final class Confidences {
  private static final int BINS = 10;

  private final Vocabulary vocabulary;
  private final List<Trial> trials;

  /** Each trial's truth has a category. */
  Confidences(Vocabulary vocabulary, List<Trial> trials) {
    this.vocabulary = vocabulary;
    this.trials = trials;
  }

  /** The expected calibration error (Naeini, Cooper and Hauskrecht 2015). */
  @Nullable Double calibrationError() {
    double[] gaps = new double[BINS];
    for (Trial trial : trials) {
      gaps[Math.min(BINS - 1, (int) (trial.confidence() * BINS))] +=
          trial.confidence() - (trial.isRight(vocabulary) ? 1 : 0);
    }
    return trials.isEmpty() ? null : DoubleStream.of(gaps).map(Math::abs).sum() / trials.size();
  }

  /**
   * The mean, over the classes, of the chance that a member has more support for it than another
   * case.
   */
  @Nullable Double rocArea() {
    Map<String, Long> sizes =
        trials.stream()
            .collect(Collectors.groupingBy(this::truth, TreeMap::new, Collectors.counting()));
    // Most supports are 0, so only the others are listed.
    Map<String, List<Backing>> backings = new HashMap<>();
    for (Trial trial : trials) {
      for (Candidate candidate : trial.candidates()) {
        String label = Trial.label(candidate.solution(), vocabulary);
        if (candidate.support() > 0) {
          backings
              .computeIfAbsent(label, key -> new ArrayList<>())
              .add(new Backing(candidate.support(), label.equals(truth(trial))));
        }
      }
    }
    return sizes.size() < 2
        ? null
        : sizes.entrySet().stream()
            .mapToDouble(
                each -> area(backings.getOrDefault(each.getKey(), List.of()), each.getValue()))
            .average()
            .orElseThrow();
  }

  /** The accuracy of the answers that needed no review. */
  Evaluation.@Nullable Answered unreviewed() {
    List<Trial> solved = trials.stream().filter(trial -> trial.status() == Status.SOLVED).toList();
    return solved.isEmpty() ? null : answered(solved);
  }

  /**
   * The accuracy of the most confident tenth, two tenths and so on; equal confidences stay
   * together.
   */
  List<Evaluation.Answered> curve() {
    double[] sorted = trials.stream().mapToDouble(Trial::confidence).sorted().toArray();
    return IntStream.rangeClosed(1, sorted.length == 0 ? 0 : BINS)
        .mapToDouble(tenths -> sorted[(int) ((long) sorted.length * (BINS - tenths) / BINS)])
        .distinct()
        .mapToObj(
            least ->
                answered(trials.stream().filter(trial -> trial.confidence() >= least).toList()))
        .toList();
  }

  private record Backing(double support, boolean member) {}

  private double area(List<Backing> backings, long members) {
    Map<Double, long[]> levels = new TreeMap<>();
    long[] none = {trials.size() - members, members};
    levels.put(0.0, none);
    for (Backing backing : backings) {
      levels.computeIfAbsent(backing.support, key -> new long[2])[backing.member ? 1 : 0]++;
      none[backing.member ? 1 : 0]--;
    }
    double wins = 0;
    long below = 0;
    for (long[] counts : levels.values()) {
      wins += counts[1] * (below + counts[0] / 2.0);
      below += counts[0];
    }
    return wins / members / below;
  }

  private Evaluation.Answered answered(List<Trial> some) {
    return new Evaluation.Answered(
        (double) some.size() / trials.size(),
        (double) some.stream().filter(trial -> trial.isRight(vocabulary)).count() / some.size(),
        some.stream().mapToDouble(Trial::confidence).min().orElseThrow());
  }

  private String truth(Trial trial) {
    return Trial.label(trial.truth(), vocabulary);
  }
}
