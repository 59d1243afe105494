package dev.precedent.evaluation;

import dev.precedent.model.Candidate;
import dev.precedent.model.Status;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How well the confidence and support of some trials tell right answers from wrong ones. */
final class Confidences {
  private static final int BINS = 10;
  private static final double ROC_STEP = 0.02;

  private final Vocabulary vocabulary;
  private final List<Trial> trials;
  private final Predicate<Trial> right;

  Confidences(Vocabulary vocabulary, List<Trial> trials, Predicate<Trial> right) {
    this.right = right;
    this.vocabulary = vocabulary;
    this.trials = trials;
  }

  /** The expected calibration error (Naeini, Cooper and Hauskrecht 2015). */
  @Nullable Double calibrationError() {
    return trials.isEmpty()
        ? null
        : bins().stream()
                .mapToDouble(bin -> bin.cases() * Math.abs(bin.confidence() - bin.accuracy()))
                .sum()
            / trials.size();
  }

  List<Evaluation.Bin> bins() {
    return trials.stream()
        .collect(
            Collectors.groupingBy(
                trial -> Math.min(BINS - 1, (int) (trial.confidence() * BINS)),
                TreeMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(
            some ->
                new Evaluation.Bin(
                    some.stream().mapToDouble(Trial::confidence).average().orElseThrow(),
                    answered(some).accuracy(),
                    some.size()))
        .toList();
  }

  /** A class's area is the chance that a member has more support for it than another case has. */
  List<Evaluation.Roc> roc() {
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
        ? List.of()
        : sizes.entrySet().stream()
            .map(
                each ->
                    roc(
                        each.getKey(),
                        backings.getOrDefault(each.getKey(), List.of()),
                        each.getValue()))
            .toList();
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

  private Evaluation.Roc roc(String name, List<Backing> backings, long members) {
    Map<Double, long[]> levels = new TreeMap<>(Comparator.reverseOrder());
    long[] none = {trials.size() - members, members};
    levels.put(0.0, none);
    for (Backing backing : backings) {
      levels.computeIfAbsent(backing.support, key -> new long[2])[backing.member ? 1 : 0]++;
      none[backing.member ? 1 : 0]--;
    }
    double others = trials.size() - members;
    double wins = 0;
    double[] above = new double[2];
    List<Evaluation.Rates> points = new ArrayList<>(List.of(new Evaluation.Rates(0, 0)));
    for (long[] counts : levels.values()) {
      wins += counts[0] * (above[1] + counts[1] / 2.0);
      above[0] += counts[0];
      above[1] += counts[1];
      Evaluation.Rates last = points.get(points.size() - 1);
      Evaluation.Rates rates = new Evaluation.Rates(above[0] / others, above[1] / members);
      double step =
          rates.falsePositive() - last.falsePositive() + rates.truePositive() - last.truePositive();
      if (step >= ROC_STEP || (step > 0 && above[0] + above[1] == trials.size())) {
        points.add(rates);
      }
    }
    return new Evaluation.Roc(name, wins / members / others, points);
  }

  private Evaluation.Answered answered(List<Trial> some) {
    return new Evaluation.Answered(
        (double) some.size() / trials.size(),
        (double) some.stream().filter(right).count() / some.size(),
        some.stream().mapToDouble(Trial::confidence).min().orElseThrow());
  }

  private String truth(Trial trial) {
    return Trial.label(trial.truth(), vocabulary);
  }
}
