package dev.precedent.knowledge.learned;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.knowledge.Promise;
import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Renaming;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What held-out answers showed about confidence, with all their findings and with some hidden.
 *
 * @param odds turns an answer's signs into the chance that it is right
 * @param levels by how much is known, the most first
 * @param answers the commonest combinations of categories
 * @param cases from how many cases the answers came
 * @param budget what the thresholds were set for
 * @param heldOut how the most complete of those answers did; null in format 1
 */
public record Calibration(
    ConfidenceModel odds,
    List<Level> levels,
    List<Answer> answers,
    int cases,
    ErrorBudget budget,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Promise heldOut) {

  /** The part of the true numbers that lie within their intervals. */
  public static final double LEVEL = 0.9;

  /** A problem that gives this part of what bears on an answer counts as complete. */
  public static final double COMPLETE = 0.98;

  /**
   * With findings missing, an answer's doubt may be so many times the error limit of the doubt that
   * it had before any finding. No greater part of the other classes can then be missed.
   */
  private static final double DOUBT_LEFT = 4;

  public Calibration {
    requireNonNull(odds);
    requireNonNull(budget);
    levels = List.copyOf(levels);
    answers = List.copyOf(answers);
  }

  /**
   * What holds from some knowledge up.
   *
   * @param known the least part of what bears on an answer that a problem gives
   * @param threshold the confidence below which an answer is reviewed
   * @param margins by a number of the solution, how far off it may be
   */
  public record Level(double known, double threshold, Map<String, Margin> margins) {
    public Level {
      margins = Collections.unmodifiableMap(new TreeMap<>(margins));
    }
  }

  /**
   * A number's interval reaches factor (deviation + floor) to each side, where the deviation is
   * that of the precedents from the answer.
   *
   * @param tolerance the error within which an answer counted as right
   */
  public record Margin(double factor, double floor, double tolerance) {
    public double reach(double deviation) {
      return factor * (deviation + floor);
    }
  }

  /**
   * One combination of categories.
   *
   * @param share its part of the cases
   * @param needs the attributes without which most cases of some other class got this answer
   */
  public record Answer(Values solution, double share, List<String> needs) {
    public Answer {
      requireNonNull(solution);
      needs = List.copyOf(needs);
    }
  }

  /** Empty if no held-out problem gave so little. */
  public Optional<Level> level(double known) {
    return levels.stream().filter(each -> known >= each.known).findFirst();
  }

  /** The chance of being right, to four decimals, and never certain. */
  public double confidence(ConfidenceSignals signs) {
    return odds.chance(measure(signs), signs);
  }

  /** Each sign's value, on the scale that the odds weigh. */
  public Map<ConfidenceModel.Sign, Double> measure(ConfidenceSignals signs) {
    Map<String, Margin> margins = level(signs.known()).map(Level::margins).orElse(Map.of());
    double spread =
        margins.entrySet().stream()
            .filter(
                each -> signs.answer().isEmpty() && signs.deviations().containsKey(each.getKey()))
            .mapToDouble(
                each ->
                    each.getValue().reach(signs.deviations().getOrDefault(each.getKey(), 0.0))
                        / each.getValue().tolerance)
            .filter(Double::isFinite)
            .max()
            .orElse(1);
    return ConfidenceModel.Sign.measure(signs, share(signs.answer()), spread);
  }

  /** The unknown attributes without which this answer cannot be trusted. */
  public List<String> needs(ConfidenceSignals signs) {
    return find(signs.answer()).map(Answer::needs).orElse(List.of()).stream()
        .filter(signs.unknown()::contains)
        .toList();
  }

  /**
   * The confidence that an answer needs for its class's sake: to say "healthy" with 93% is to know
   * nothing, where 93% are healthy.
   */
  public double leastForItsClass(ConfidenceSignals signs) {
    return signs.known() >= COMPLETE || signs.answer().isEmpty() || !budget.perClass()
        ? 0
        : Numbers.significant(
            1 - Math.min(1, DOUBT_LEFT * budget.maxError()) * (1 - share(signs.answer())), 4);
  }

  /** The confidence below which an answer is reviewed; 1 if it lacks what it needs. */
  public double threshold(ConfidenceSignals signs) {
    return needs(signs).isEmpty()
        ? Math.max(level(signs.known()).map(Level::threshold).orElse(1.0), leastForItsClass(signs))
        : 1;
  }

  /** Whether it holds for so many cases: at least half of those that its answers could cite. */
  public boolean suits(int current) {
    return 2L * current >= cases;
  }

  /** This calibration, where its answers could cite only so many cases. */
  public Calibration among(int cited) {
    return new Calibration(odds, levels, answers, cited, budget, heldOut);
  }

  /** This calibration under other names. */
  Calibration renamed(Renaming renaming) {
    UnaryOperator<String> name = old -> old.equals(renaming.attribute()) ? renaming.name() : old;
    return new Calibration(
        new ConfidenceModel(odds.slopes(), renamed(odds.lacking(), name)),
        levels.stream()
            .map(each -> new Level(each.known, each.threshold, renamed(each.margins, name)))
            .toList(),
        answers.stream()
            .map(
                each ->
                    new Answer(
                        renaming.apply(each.solution),
                        each.share,
                        each.needs.stream().map(name).toList()))
            .toList(),
        cases,
        budget,
        heldOut);
  }

  /** This calibration once it holds for no problem, so that every answer is reviewed. */
  Calibration lapsed() {
    return lapsed(cases, budget);
  }

  static Calibration lapsed(int cases, ErrorBudget budget) {
    return new Calibration(
        new ConfidenceModel(Map.of(), Map.of()), List.of(), List.of(), cases, budget, null);
  }

  private static <T> Map<String, T> renamed(Map<String, T> byName, UnaryOperator<String> name) {
    Map<String, T> renamed = new TreeMap<>();
    byName.forEach((old, value) -> renamed.put(name.apply(old), value));
    renamed.remove("");
    return renamed;
  }

  private Optional<Answer> find(Values solution) {
    return answers.stream().filter(each -> each.solution.equals(solution)).findFirst();
  }

  private double share(Values solution) {
    return find(solution).map(Answer::share).orElse(0.0);
  }
}
