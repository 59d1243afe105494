package dev.precedent.cycle.revise;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.ProblemState;
import dev.precedent.cycle.RangeEvidence;
import dev.precedent.knowledge.learned.ConfidenceModel;
import dev.precedent.model.Candidate;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Interval;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.SolutionKind;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/**
 * Answers a problem at many points of its ranges and choices, and finds the one that calls for the
 * most caution. Each point takes the whole process, so retrieval, the forest and every rule meet
 * single values only.
 */
public final class WorstPoint {
  /** So many more points are tried around the least sure one. */
  private static final int CLOSER = 24;

  /**
   * Between the points that were tried, the log-odds may dip by this part of how far they varied.
   */
  private static final double DIP = 0.25;

  /** Without a tolerance, a number may move by this part of itself before it is another answer. */
  private static final double LEEWAY = 0.05;

  private static final List<Status> BY_CAUTION =
      List.of(Status.NEEDS_INFORMATION, Status.ABSTAINED);

  private final AnswerContext context;
  private final ProblemState findings;
  private final RangeSampler sampler;
  private final Function<ProblemState, Tried> process;
  private final Map<Values, Tried> tried = new LinkedHashMap<>();
  private final Map<Values, RuleException> failures = new LinkedHashMap<>(0);

  /**
   * One point's answer.
   *
   * @param doubts its reasons for review, whatever its status
   */
  public record Tried(Values point, Answer answer, List<String> doubts) {
    Decision decision() {
      return answer.decision();
    }
  }

  private WorstPoint(
      AnswerContext context, ProblemState findings, Function<ProblemState, Tried> process) {
    this.context = context;
    this.findings = findings;
    this.process = process;
    sampler = new RangeSampler(context, findings);
  }

  /** The findings at their worst point, with what the other points showed. */
  public static ProblemState of(
      AnswerContext context, ProblemState findings, Function<ProblemState, Tried> process) {
    return new WorstPoint(context, findings, process).find();
  }

  private ProblemState find() {
    attempt(sampler.middle());
    sampler.landmarks().forEach(this::attempt);
    if (!findings.wishes()) {
      sampler.uncharted().forEach(this::attempt);
      sampler.nearCorrections().forEach(this::attempt);
    }
    boolean gaps = sampler.hasGaps() && !findings.wishes();
    if (gaps) {
      sampler.between().forEach(this::attempt);
    }
    if (tried.isEmpty()) {
      return findings.at(failures.keySet().stream().findFirst().orElse(sampler.middle()));
    }
    for (int i = 0;
        gaps && i < CLOSER && all().allMatch(each -> each.decision().status() == Status.SOLVED);
        i++) {
      Tried least =
          all().min(Comparator.comparingDouble(each -> each.decision().confidence())).orElseThrow();
      attempt(sampler.near(least.point, 0.25 / (1 + i / 2.0)));
    }
    // The first of equals is the most ordinary.
    Tried worst =
        Collections.max(
            tried.values(),
            Comparator.<Tried>comparingInt(each -> BY_CAUTION.indexOf(each.decision().status()))
                .thenComparingLong(this::objections));
    return findings.at(worst.point).knowing(elsewhere(worst, gaps));
  }

  private RangeEvidence elsewhere(Tried worst, boolean gaps) {
    // Far beyond all cases an answer is a guess, which says nothing against those among them.
    List<Tried> sound =
        all().filter(each -> each.equals(worst) || !isBeyondExperience(each)).toList();
    List<String> doubts = doubts(worst, sound);
    if (!doubts.isEmpty() && worst.point.isEmpty()) {
      // Each region is "any", and the answer without those findings has a confidence of its own.
      return new RangeEvidence(doubts, 1, 1, true, Map.of());
    }

    boolean dips = gaps && doubts.isEmpty();
    return new RangeEvidence(
        doubts,
        least(
            sound,
            each ->
                agreesWhereJudged(each, worst)
                    ? each.decision().confidence()
                    : Math.min(each.decision().confidence(), 1 - each.decision().confidence()),
            dips),
        least(sound, each -> support(each.decision(), worst.decision()), dips),
        sound.stream().allMatch(each -> each.decision().calibrated()),
        sound.stream()
            .flatMap(each -> each.decision().intervals().entrySet().stream())
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey,
                    Map.Entry::getValue,
                    (a, b) ->
                        new Interval(
                            Math.min(a.low(), b.low()), Math.max(a.high(), b.high()), a.level()))));
  }

  private boolean isBeyondExperience(Tried each) {
    return each.decision().novelty() == 1 && !each.decision().unusual().isEmpty();
  }

  /** The share of the vote that the worst point's winner has at another. */
  private static double support(Decision other, Decision worst) {
    return worst.candidates().isEmpty()
        ? 1
        : other.candidates().stream()
            .filter(each -> each.solution().equals(worst.candidates().get(0).solution()))
            .mapToDouble(Candidate::support)
            .sum();
  }

  private void attempt(Values point) {
    if (!tried.containsKey(point)
        && context.knowledge().context().objection(point, context.vocabulary()).isEmpty()) {
      try {
        tried.put(point, process.apply(findings.at(point)));
      } catch (RuleException e) {
        failures.put(point, e);
      }
    }
  }

  private Stream<Tried> all() {
    return tried.values().stream();
  }

  /** How often an author's rule or process stopped the answer. */
  private long objections(Tried each) {
    Decision decision = each.decision();
    long byProcess = decision.status() == Status.NEEDS_REVIEW && each.doubts.isEmpty() ? 1 : 0;
    return byProcess
        + authored(each)
            .flatMap(firing -> firing.actions().stream())
            .filter(action -> action.matches("(?s)(Review|Ask|Abstain): .*"))
            .count();
  }

  private Stream<Firing> authored(Tried each) {
    return each.decision().rules().stream()
        .filter(firing -> context.rules().mentions().isAuthored(firing.name()));
  }

  private List<String> doubts(Tried worst, List<Tried> sound) {
    String ranges =
        Texts.values(
            findings.problem().without(findings.problem().where(value -> !value.isRegion())));
    List<String> doubts = new ArrayList<>();
    if (!sampler.isThorough()) {
      doubts.add("The problem allows too many combinations to try them all: " + ranges);
    }
    failures.entrySet().stream()
        .limit(1)
        .forEach(
            each ->
                doubts.add(at(each.getKey()) + "a rule fails: " + each.getValue().getMessage()));
    partialRules()
        .forEach(
            name ->
                doubts.add(
                    "The rule " + Spelling.quote(name) + " holds for only part of " + ranges));
    sound.stream()
        .filter(each -> !each.answer.guess().isEmpty() && !agrees(each, worst))
        .limit(1)
        .forEach(
            each ->
                doubts.add(
                    at(each.point) + "the answer would be " + Texts.values(each.answer.guess())));
    if (doubts.isEmpty() && worst.doubts.isEmpty()) {
      all()
          .filter(each -> !each.doubts.isEmpty())
          .limit(1)
          .forEach(
              each ->
                  doubts.add(at(each.point) + WordUtils.uncapitalize(each.doubts.get(0), '\0')));
    }
    return List.copyOf(doubts);
  }

  /**
   * An adaptation also comes and goes with the precedents, so it counts only if it reads a region.
   */
  private List<String> partialRules() {
    Map<String, Long> points =
        all()
            .flatMap(
                each ->
                    authored(each)
                        .filter(
                            firing ->
                                !firing.group().equals("adapt")
                                    || sampler.regions.stream()
                                        .anyMatch(region -> region.readers.contains(firing.name())))
                        .map(Firing::name)
                        .distinct())
            .collect(
                Collectors.groupingBy(name -> name, LinkedHashMap::new, Collectors.counting()));
    points.values().removeIf(count -> count == tried.size());
    return List.copyOf(points.keySet());
  }

  /**
   * A confidence speaks of the class, if there is one, and not of the numbers beside it. For
   * numbers alone it is a chance only if it is calibrated.
   */
  private boolean agreesWhereJudged(Tried one, Tried other) {
    Vocabulary vocabulary = context.vocabulary();
    return vocabulary.solutionKind() != SolutionKind.NUMBERS
        ? vocabulary
            .withoutNumbers(one.answer.guess())
            .equals(vocabulary.withoutNumbers(other.answer.guess()))
        : !one.decision().calibrated() || agrees(one, other);
  }

  private boolean agrees(Tried one, Tried other) {
    return context.vocabulary().solution().stream()
        .map(Attribute::name)
        .allMatch(
            name -> agrees(name, one.answer.guess().get(name), other.answer.guess().get(name)));
  }

  private boolean agrees(String name, Value one, Value other) {
    if (one instanceof Value.Real first && other instanceof Value.Real second) {
      double tolerance =
          context
              .policy()
              .domain()
              .costs()
              .tolerances()
              .getOrDefault(name, LEEWAY * Math.abs(second.value()));
      return Math.abs(first.value() - second.value()) <= tolerance;
    }
    return one.equals(other);
  }

  private static double least(List<Tried> some, ToDoubleFunction<Tried> share, boolean dips) {
    DoubleSummaryStatistics shares = some.stream().mapToDouble(share).summaryStatistics();
    double low = ConfidenceModel.logOdds(shares.getMin());
    double dip = dips ? DIP * (ConfidenceModel.logOdds(shares.getMax()) - low) : 0;
    return dip == 0 ? shares.getMin() : Math.floor(ConfidenceModel.share(low - dip) * 1e4) / 1e4;
  }

  private static String at(Values point) {
    return point.isEmpty() ? "Without those values, " : "At " + Texts.values(point) + ", ";
  }
}
