package dev.precedent.knowledge;

import dev.precedent.knowledge.learned.AttributeInfluence;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.CurrentCalibration;
import dev.precedent.knowledge.learned.Drift;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.LearnedKnowledge;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.ProximityModels;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.concepts.Hierarchy;
import dev.precedent.statistics.neural.Trend;
import dev.precedent.statistics.novelty.Novelty;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * How problems are answered, once the authored, the learned and a context's knowledge are joined.
 */
public final class Policy {
  private final Domain domain;
  private final Similarity authored;
  private final Similarity given;
  private final Optional<PrecedentSelection> picking;
  private final ProximityModels proximities;
  private final List<Trend> trends;
  private final Optional<Calibration> calibration;
  private final Thresholds thresholds;
  private final boolean expectsCalibration;
  private final AttributeInfluence bearing;
  private final Optional<Novelty> novelty;
  private final Supplier<Hierarchy> concepts;
  private final boolean knowsRules;
  private final Drift drift;
  private final String renewal;
  private final List<String> warnings = new ArrayList<>();

  Policy(
      Domain written,
      LearnedKnowledge taught,
      CurrentCalibration measured,
      Context context,
      String rules) {
    Domain tuned = taught.domain();
    Optional<Learned> learned = Optional.ofNullable(taught.learned());
    Map<String, Double> noVirtual = new HashMap<>();
    tuned.vocabulary().problem().stream()
        .skip(written.vocabulary().problem().size())
        .forEach(attribute -> noVirtual.put(attribute.name(), 0.0));
    // The learned models and virtual attributes would carry on as if the weights were the old.
    boolean reweighed = !context.weights().isEmpty();
    given =
        tuned.similarity().adjusted(noVirtual, List.of()).adjusted(context.weights(), List.of());
    domain = reweighed ? tuned.comparing(tuned.vocabulary(), given, tuned.k()) : tuned;
    authored = written.similarity().adjusted(context.weights(), List.of());
    proximities = reweighed ? ProximityModels.NONE : taught.proximities();
    trends = reweighed ? List.of() : taught.trends();
    picking = learned.map(Learned::vote).map(vote -> vote.using(proximities));
    boolean otherCases =
        context.cases() != null
            || written.vocabulary().categories().stream()
                .anyMatch(each -> context.values().containsKey(each.name()));
    expectsCalibration = measured.expected();
    calibration = reweighed || otherCases ? Optional.empty() : measured.calibration();
    drift = measured.drift();
    Map<String, Double> unmeasured = new HashMap<>();
    drift.attributes().forEach(name -> unmeasured.put(name, 0.0));
    bearing =
        new AttributeInfluence(
            unmeasured.isEmpty()
                ? domain
                : domain.comparing(
                    domain.vocabulary(),
                    domain.similarity().adjusted(unmeasured, List.of()),
                    domain.k()));
    renewal = renewal(taught, measured);
    novelty = reweighed || otherCases ? Optional.empty() : Optional.ofNullable(taught.novelty());
    concepts = new Lazy<>(() -> new Hierarchy(written.vocabulary(), authored));
    knowsRules = rules.equals(measured.rules());
    if (!renewal.isEmpty()
        && (measured.calibration().flatMap(each -> each.level(1)).isEmpty()
            || !taught.warning().isEmpty())) {
      warnings.add(renewal);
    } else if (written.statistics().bayes() == NetworkUse.ALWAYS
        && tuned.similarity().network().isEmpty()) {
      warnings.add("Retrieval is set to use a network, and has none yet. Run learn.");
    }
    if (hasAnotherBudget()) {
      warnings.add(
          "The review threshold was set for another maxError, risk or perClass. Run learn again.");
    }
    Thresholds set = written.thresholds();
    double complete =
        calibration.flatMap(each -> each.level(1)).map(Calibration.Level::threshold).orElse(0.0);
    thresholds =
        new Thresholds(
            set.minSupport(),
            set.minAgreement(),
            set.minCoverage(),
            set.minSimilarity(),
            minConfidence(complete),
            set.reviewUncalibrated() || expectsCalibration);
  }

  private static String renewal(LearnedKnowledge taught, CurrentCalibration measured) {
    Optional<Learned> learned = Optional.ofNullable(taught.learned());
    return Stream.of(
            taught.warning(),
            measured.warning(),
            learned
                    .filter(each -> each.basis().quick() && !measured.drift().retuned().isEmpty())
                    .isPresent()
                ? "No answer skips review, since the settings of %s have changed after confidence was calibrated. Your settings count, and what init learned is no longer used. Run learn."
                    .formatted(Spelling.list(measured.drift().retuned()))
                : measured
                    .drift()
                    .describe(learned.isPresent() ? "what was learned" : "the calibration"),
            measured.calibration().filter(each -> each.levels().isEmpty()).isPresent()
                ? "No answer skips review, since the calibration could not follow a change. Run"
                    + " learn."
                : "",
            learned.filter(each -> each.basis().erased() > 0).isPresent()
                ? "What was learned still serves, and holds no value of an erased case. To end that"
                    + " case's influence on it, run learn."
                : "")
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** What was carried through a change and what needs learning again, if anything does. */
  public Optional<String> renewal() {
    return Optional.of(renewal).filter(text -> !text.isEmpty());
  }

  /** What the calibration does not know. */
  public Drift drift() {
    return drift;
  }

  /** The confidence that an answer needs, where its calibration asks for so much. */
  public double minConfidence(double calibrated) {
    return domain.pins().settings().contains("minConfidence")
        ? domain.thresholds().minConfidence()
        : hasAnotherBudget() ? 1 : calibrated;
  }

  /**
   * The coverage below which more is asked. Where confidence tells what is in doubt, a sum of
   * weights decides only if the author says so.
   */
  public double minCoverage() {
    return calibration.isEmpty() || domain.pins().settings().contains("minCoverage")
        ? thresholds.minCoverage()
        : 0;
  }

  /** Whether the domain has a calibration, though it may not hold here or now. */
  public boolean expectsCalibration() {
    return expectsCalibration;
  }

  public AttributeInfluence bearing() {
    return bearing;
  }

  private boolean hasAnotherBudget() {
    return calibration.filter(each -> !each.budget().equals(domain.budget())).isPresent();
  }

  /** The vocabulary, similarity and k to retrieve with. */
  public Domain domain() {
    return domain;
  }

  /** The similarity that novelty and abstention rest on, which learning never changes. */
  public Similarity authored() {
    return authored;
  }

  /** The similarity without the learned virtual attributes, which coverage rests on. */
  public Similarity given() {
    return given;
  }

  /** How precedents are picked and weighed, where that was learned. */
  public Optional<PrecedentSelection> picking() {
    return picking;
  }

  public ProximityModels proximities() {
    return proximities;
  }

  /** Whether a learned model has a say in which cases are cited. */
  public boolean hasProximities() {
    return !proximities.isEmpty();
  }

  /** Those by which the precedents' numbers are adjusted. */
  public List<Trend> trends() {
    return trends;
  }

  /**
   * The calibration, unless the context answers from other cases or weights than it was made on.
   */
  public Optional<Calibration> calibration() {
    return calibration;
  }

  /** The model of what is familiar, where the calibration would hold too. */
  public Optional<Novelty> novelty() {
    return novelty;
  }

  /** The concepts, under the authored weights. */
  public Hierarchy concepts() {
    return concepts.get();
  }

  /** Those for a complete problem. */
  public Thresholds thresholds() {
    return thresholds;
  }

  /** Whether the calibration was measured with the rules of this file as they are now. */
  public boolean wasMeasuredWith(String rulePath) {
    return rulePath.startsWith(Learned.FOLDER)
        || (knowsRules && !rulePath.startsWith(KnowledgeFiles.CONTEXTS));
  }

  /** What a user should know before trusting an answer, such as that learned knowledge is stale. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }
}
