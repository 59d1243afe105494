package dev.precedent.cycle.revise;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.RangeEvidence;
import dev.precedent.cycle.reuse.Vote;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.ConfidenceModel;
import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Firing;
import dev.precedent.model.Interval;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import dev.precedent.model.vocabulary.SolutionKind;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.Facts;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How sure an answer is, as far as the domain's calibration can tell. */
public final class Certainty {
  /** Below this confidence, one more finding could well change an answer. */
  private static final double OPEN = 0.9;

  /** Those of the vote, if they were read and the answer is its own. */
  private final Optional<ConfidenceSignals> signs;

  /** Why the confidence is not calibrated; empty if it is. */
  final String whyUncalibrated;

  private final double confidence;

  private final AnswerContext context;
  private final RangeEvidence elsewhere;
  private final Optional<Calibration> calibration;
  private final Map<String, Interval> intervals = new LinkedHashMap<>(0);

  /**
   * Judges the solution that some facts hold.
   *
   * @param reading reads the vote's signs; empty where nobody needs them
   */
  Certainty(
      AnswerContext context,
      Facts facts,
      Vote vote,
      Optional<ConfidenceSignals> reading,
      String unlike,
      RangeEvidence elsewhere) {
    this.context = context;
    this.elsewhere = elsewhere;
    Values solution = facts.solution().orElse(Values.NONE);
    Values voted = context.vocabulary().stepped(requireNonNullElse(vote.solution(), Values.NONE));
    Vocabulary vocabulary = context.vocabulary();
    SolutionKind kind = vocabulary.solutionKind();
    // Rules edit items as a matter of course, and the calibration was measured with their edits.
    List<String> edited =
        vocabulary.composites().stream()
            .filter(each -> each.type() instanceof Type.Tags && voted.get(each.name()).isKnown())
            .map(Attribute::name)
            .toList();
    boolean stands =
        !facts.isMadeByRule()
            && !solution.isEmpty()
            && kind.judgedPart(vocabulary, solution)
                .without(edited)
                .equals(kind.judgedPart(vocabulary, voted).without(edited));
    signs = stands ? reading : Optional.empty();
    whyUncalibrated = whyUncalibrated(facts, unlike);
    calibration = whyUncalibrated.isEmpty() ? context.policy().calibration() : Optional.empty();
    confidence =
        facts.isMadeByRule()
            ? 0
            : Math.min(
                elsewhere.confidence(),
                calibration
                    .map(each -> each.confidence(signs.orElseThrow()))
                    .orElse(vote.confidence()));
    calibration
        .flatMap(each -> each.level(signs.orElseThrow().known()))
        .ifPresent(
            level ->
                vote.deviations()
                    .forEach(
                        (name, deviation) -> {
                          Calibration.Margin margin = level.margins().get(name);
                          if (margin != null && solution.get(name).equals(voted.get(name))) {
                            intervals.put(
                                name,
                                interval(
                                    name,
                                    solution.number(name).orElseThrow(),
                                    margin.reach(deviation)));
                          }
                        }));
  }

  public Optional<ConfidenceSignals> signs() {
    return signs;
  }

  public double confidence() {
    return confidence;
  }

  public boolean isCalibrated() {
    return calibration.isPresent();
  }

  /** For each number that is the vote's own. */
  public Map<String, Interval> intervals() {
    return Collections.unmodifiableMap(intervals);
  }

  /** The confidence below which the answer is reviewed. */
  double threshold() {
    Policy policy = context.policy();
    return !needs().isEmpty()
        ? 1
        : calibration
            .map(each -> policy.minConfidence(each.threshold(signs.orElseThrow())))
            .orElse(policy.thresholds().minConfidence());
  }

  /** The unknown attributes without which held-out cases of some other class got this answer. */
  List<String> needs() {
    return calibration.map(each -> each.needs(signs.orElseThrow())).orElse(List.of());
  }

  /** Whether findings are missing, and the answer is too unsure for review to be the next step. */
  boolean isOpen() {
    return calibration
        .filter(each -> signs.orElseThrow().known() < Calibration.COMPLETE)
        .filter(
            each ->
                confidence
                    < Math.min(
                        threshold(), Math.max(OPEN, each.leastForItsClass(signs.orElseThrow()))))
        .isPresent();
  }

  /** A calibration holds if the held-out answers that it was made on were like this one. */
  private String whyUncalibrated(Facts facts, String unlike) {
    Policy policy = context.policy();
    Calibration measured = policy.calibration().orElse(null);
    Optional<String> unseen =
        policy
            .drift()
            .unseenIn(facts.problem())
            .or(() -> facts.solution().flatMap(policy.drift()::unseenIn));
    if (!policy.expectsCalibration()) {
      return "nothing has been measured yet";
    } else if (measured == null
        && !context.knowledge().context().layers().isEmpty()
        && policy.warnings().isEmpty()) {
      return "this context has other weights or cases than were measured";
    } else if (measured == null
        || measured.levels().isEmpty()
        // Format 1 measured a vote on the whole of a set or a text.
        || (!context.vocabulary().composites().isEmpty()
            && !measured.odds().slopes().containsKey(ConfidenceModel.Sign.ITEMS))) {
      return "the knowledge has changed since it was measured; learn measures it again";
    } else if (signs.isEmpty()) {
      return "a rule made or changed the answer";
    } else if (unseen.isPresent()) {
      return unseen.get() + " is new since it was measured; learn measures it again";
    } else if (!measured.suits(context.cases().size())) {
      return "fewer than half of the cases that it was measured on are left; learn measures it"
          + " again";
    } else if (measured.level(signs.get().known()).isEmpty()) {
      return "it was measured with more findings than these; learn measures it with fewer";
    } else if (facts.firings().stream()
        .anyMatch(
            firing ->
                (firing.group().equals("adapt") || editsItems(firing))
                    && !policy.wasMeasuredWith(firing.file()))) {
      return "the rules have changed since it was measured; learn measures it again";
    }
    return unlike.isEmpty() && !elsewhere.calibrated()
        ? "it is not for all values that the problem allows"
        : unlike;
  }

  private Interval interval(String name, double answer, double reach) {
    Checks checks = context.vocabulary().require(name).checks();
    Interval others =
        elsewhere.intervals().getOrDefault(name, new Interval(answer, answer, Calibration.LEVEL));
    return new Interval(
        checks.limited(checks.stepped(Math.min(others.low(), answer - reach), RoundingMode.FLOOR)),
        checks.limited(
            checks.stepped(Math.max(others.high(), answer + reach), RoundingMode.CEILING)),
        Calibration.LEVEL);
  }

  private static boolean editsItems(Firing firing) {
    return firing.changes().stream()
        .anyMatch(change -> change.precedent() == null && change.to() instanceof Value.Items);
  }
}
