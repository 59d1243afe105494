package dev.precedent.evaluation;

import static java.util.Objects.requireNonNull;

import dev.precedent.evaluation.Evaluation.ClassResult;
import dev.precedent.evaluation.Evaluation.NumberResult;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.model.Status;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns trials into figures. */
public final class Scoring {
  private static final String NO_ANSWER = "(no answer)";

  private final Domain domain;
  private final Vocabulary vocabulary;
  private final List<Trial> trials;
  private final List<Trial> labelled;

  public Scoring(Domain domain, List<Trial> trials) {
    this.domain = domain;
    vocabulary = domain.vocabulary();
    this.trials = trials;
    labelled = trials.stream().filter(trial -> !truth(trial).isEmpty()).toList();
  }

  public Evaluation evaluation(String method) {
    return evaluation(method, List.of(), List.of());
  }

  /** How safe these trials were, each of which kept some part of its findings. */
  Evaluation.Partial partial(double findings, Predicate<Trial> right) {
    Confidences confidences = new Confidences(vocabulary, trials, right);
    Evaluation.Answered unreviewed = confidences.unreviewed();
    return new Evaluation.Partial(
        findings,
        trials.size(),
        unreviewed == null ? 0 : unreviewed.share(),
        unreviewed == null ? null : 1 - unreviewed.accuracy(),
        (double) trials.stream().filter(right).count() / trials.size(),
        requireNonNull(confidences.calibrationError()),
        vocabulary.solution().stream()
            .flatMap(each -> number(each.name()).stream())
            .findFirst()
            .map(NumberResult::withinInterval)
            .orElse(null));
  }

  Evaluation evaluation(String method, List<Evaluation.Partial> partial, List<String> notes) {
    Confidences confidences =
        domain.composites().isEmpty()
            ? new Confidences(vocabulary, labelled, trial -> trial.isRight(vocabulary))
            : new Confidences(vocabulary, trials, Trial.judge(new Tolerances(domain, List.of())));
    Map<String, Map<String, Integer>> confusion = confusion(this::answer);
    Map<String, Map<String, Integer>> trivial = confusion(commonestOutsideFold());
    List<NumberResult> numbers =
        vocabulary.solution().stream()
            .flatMap(attribute -> number(attribute.name()).stream())
            .toList();
    Map<String, Integer> statuses = new LinkedHashMap<>();
    for (Status status : Status.values()) {
      statuses.put(
          status.toString(),
          (int) trials.stream().filter(trial -> trial.status() == status).count());
    }
    List<Evaluation.Roc> roc = confidences.roc();
    Optional<NumberResult> first = numbers.stream().findFirst();
    return new Evaluation(
        method,
        trials.size(),
        accuracy(confusion),
        balanced(confusion),
        roc.isEmpty()
            ? null
            : roc.stream().mapToDouble(Evaluation.Roc::area).average().orElseThrow(),
        confidences.calibrationError(),
        first.map(NumberResult::meanAbsoluteError).orElse(null),
        new Evaluation.Baseline(
            accuracy(trivial), balanced(trivial), first.map(NumberResult::baseline).orElse(null)),
        classes(confusion),
        confusion,
        numbers,
        vocabulary.composites().stream()
            .flatMap(each -> PartScoring.of(each, trials).stream())
            .toList(),
        statuses,
        confidences.unreviewed(),
        confidences.curve(),
        confidences.bins(),
        roc,
        partial,
        notes);
  }

  private String truth(Trial trial) {
    return Trial.label(trial.truth(), vocabulary);
  }

  private String answer(Trial trial) {
    String guess = Trial.label(trial.guess(), vocabulary);
    return trial.isRight(vocabulary) ? truth(trial) : guess.isEmpty() ? NO_ANSWER : guess;
  }

  private Function<Trial, String> commonestOutsideFold() {
    Map<String, Long> all =
        labelled.stream()
            .collect(Collectors.groupingBy(this::truth, TreeMap::new, Collectors.counting()));
    List<String> ranked =
        all.keySet().stream()
            .sorted(Comparator.comparing(label -> -all.getOrDefault(label, 0L)))
            .toList();
    Map<Integer, String> commonest = new HashMap<>();
    labelled.stream()
        .collect(
            Collectors.groupingBy(
                Trial::fold, Collectors.groupingBy(this::truth, Collectors.counting())))
        .forEach(
            (fold, inside) ->
                commonest.put(
                    fold,
                    // The winner is in the fold, or else the first that is not.
                    Collections.max(
                        ranked.subList(0, Math.min(ranked.size(), inside.size() + 1)),
                        Comparator.comparing(
                            label ->
                                all.getOrDefault(label, 0L) - inside.getOrDefault(label, 0L)))));
    return trial -> commonest.getOrDefault(trial.fold(), NO_ANSWER);
  }

  private Map<String, Map<String, Integer>> confusion(Function<Trial, String> answer) {
    Map<String, Map<String, Integer>> confusion = new TreeMap<>();
    labelled.forEach(
        trial ->
            confusion
                .computeIfAbsent(truth(trial), key -> new TreeMap<>())
                .merge(answer.apply(trial), 1, Integer::sum));
    return confusion;
  }

  /** How often each answer was given. */
  public static Map<String, Integer> answers(Map<String, Map<String, Integer>> confusion) {
    Map<String, Integer> given = new HashMap<>();
    confusion
        .values()
        .forEach(row -> row.forEach((answer, count) -> given.merge(answer, count, Integer::sum)));
    return given;
  }

  private static List<ClassResult> classes(Map<String, Map<String, Integer>> confusion) {
    Map<String, Integer> given = answers(confusion);
    List<ClassResult> classes = new ArrayList<>();
    confusion.forEach(
        (name, row) -> {
          int cases = row.values().stream().mapToInt(Integer::intValue).sum();
          double right = row.getOrDefault(name, 0);
          Integer times = given.get(name);
          classes.add(
              new ClassResult(name, cases, right / cases, times == null ? null : right / times));
        });
    return List.copyOf(classes);
  }

  private @Nullable Double accuracy(Map<String, Map<String, Integer>> confusion) {
    double right =
        confusion.entrySet().stream()
            .mapToInt(row -> row.getValue().getOrDefault(row.getKey(), 0))
            .sum();
    return labelled.isEmpty() ? null : right / labelled.size();
  }

  private @Nullable Double balanced(Map<String, Map<String, Integer>> confusion) {
    return labelled.isEmpty()
        ? null
        : classes(confusion).stream().mapToDouble(ClassResult::recall).average().orElseThrow();
  }

  private Optional<NumberResult> number(String name) {
    List<Trial> stated =
        trials.stream().filter(trial -> trial.truth().number(name).isPresent()).toList();
    ToDoubleFunction<Trial> truth = trial -> trial.truth().number(name).orElseThrow();
    double sum = stated.stream().mapToDouble(truth).sum();
    Map<Integer, DoubleSummaryStatistics> folds =
        stated.stream()
            .collect(Collectors.groupingBy(Trial::fold, Collectors.summarizingDouble(truth)));
    double error = 0;
    double trivialError = 0;
    for (Trial trial : stated) {
      DoubleSummaryStatistics inside = requireNonNull(folds.get(trial.fold()));
      double mean = (sum - inside.getSum()) / Math.max(1, stated.size() - inside.getCount());
      error += Math.abs(trial.guess().number(name).orElse(mean) - truth.applyAsDouble(trial));
      trivialError += Math.abs(mean - truth.applyAsDouble(trial));
    }
    OptionalDouble covered =
        stated.stream()
            .flatMap(
                trial ->
                    Stream.ofNullable(trial.intervals().get(name))
                        .map(
                            range ->
                                range.low() <= truth.applyAsDouble(trial)
                                    && truth.applyAsDouble(trial) <= range.high()))
            .mapToInt(inside -> inside ? 1 : 0)
            .average();
    return stated.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new NumberResult(
                name,
                stated.size(),
                error / stated.size(),
                trivialError / stated.size(),
                covered.isPresent() ? covered.getAsDouble() : null));
  }
}
