package dev.precedent.learning;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.TopicFile;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.TopicLearner;
import dev.precedent.similarity.text.Topics;
import dev.precedent.statistics.forest.Binned;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.forest.Forest;
import dev.precedent.statistics.forest.ForestSettings;
import dev.precedent.statistics.forest.TrainedForest;
import dev.precedent.support.Lazy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** Makes each kind of design from some cases, and from nothing else. */
final class Designer {
  /** Few cases make noisy trees, and cheap ones. */
  private static final int FEW = 2_500;

  private static final int TOPIC_CASES = 10_000;
  private static final int TOPIC_ITEMS = 60;

  private final Examples examples;

  private final long seed;
  private final Effort effort;
  private final Knowledge knowledge;
  private final Supplier<ForestSurvey> surveying;
  private final Supplier<Optional<TrainedForest>> growing;
  private final Map<List<String>, NeuralDesigner> networks = new HashMap<>();
  private final Supplier<Design> weighted;
  private final Supplier<Map<String, Tuning.Local>> measures;

  Designer(Knowledge knowledge, Examples examples, long seed, Effort effort) {
    this.knowledge = knowledge;
    this.examples = examples;

    this.seed = seed;
    this.effort = effort;
    surveying = new Lazy<>(() -> new ForestSurvey(examples, seed));
    growing = new Lazy<>(this::grow);
    weighted = new Lazy<>(this::weigh);
    measures = new Lazy<>(() -> MeasureChoice.choose(examples, seed));
  }

  Design design(Design.Kind kind) {
    return switch (kind) {
      case AUTHORED -> Design.AUTHORED;
      case FORESTED -> new Design(unweighted(), forest(), Optional.empty(), TopicFile.NONE);
      case BAYESIAN ->
          new Design(
              Tuning.NONE,
              Optional.empty(),
              Optional.of(knowledge.networkFor(examples.cases, examples.telling, seed)),
              TopicFile.NONE);
      case WEIGHTED -> weighted.get();
      case TOPICAL -> topical(weighted.get(), TopicLearner.Penalty.RIDGE);
      case KEYWORDS -> topical(weighted.get(), TopicLearner.Penalty.LASSO);
    };
  }

  /** The networks for a kind of design. They read only the authored attributes that it compares. */
  NeuralDesigner neural(Design.Kind kind) {
    List<Feature> features =
        kind == Design.Kind.BAYESIAN
            ? List.of()
            : plainFeatures(design(kind).applyTo(examples.domain).similarity());
    return networks.computeIfAbsent(
        features.stream().map(Feature::name).toList(),
        names -> {
          Map<String, Double> weights = names.isEmpty() ? Map.of() : firstWeights();
          double mean =
              names.stream()
                  .mapToDouble(name -> weights.getOrDefault(name, 0.0))
                  .average()
                  .orElse(0);
          return new NeuralDesigner(
              examples,
              features,
              each -> mean > 0 ? weights.getOrDefault(each.name(), 0.0) / mean : 1,
              seed);
        });
  }

  private List<Feature> plainFeatures(Similarity similarity) {
    return ForestSurvey.features(examples).stream()
        .filter(each -> similarity.importance(each.name()) > 0)
        .toList();
  }

  /** The texts whose measure learning may change. */
  static List<String> texts(Domain domain) {
    return domain.similarity().criteria().stream()
        .filter(each -> each.measure() instanceof TextMeasure)
        .map(Criterion::name)
        .filter(name -> !domain.pins().measures().contains(name))
        .toList();
  }

  /**
   * The weights stay as they were, since topics know the very cases that they are fitted to too
   * well.
   */
  private Design topical(Design plain, TopicLearner.Penalty penalty) {
    Examples some = examples.atMost(TOPIC_CASES, seed);
    int[][] labels = topicsOf(some);
    List<String> texts = some.classes <= Topics.CLASSES ? texts(some.domain) : List.of();
    Map<String, Topics.Table> tables = new TreeMap<>();
    for (Criterion criterion : plain.applyTo(some.domain).similarity().criteria()) {
      IntFunction<Value> value = i -> some.cases.get(i).get(criterion.name());
      if (criterion.measure() instanceof TextMeasure text && texts.contains(criterion.name())) {
        int[] told =
            IntStream.range(0, labels.length)
                .filter(i -> value.apply(i) instanceof Value.Symbol && labels[i].length > 0)
                .toArray();
        tables.put(
            criterion.name(),
            TopicLearner.learn(
                    IntStream.of(told)
                        .mapToObj(i -> text.analysis().terms(value.apply(i).toString()))
                        .toList(),
                    IntStream.of(told).mapToObj(i -> labels[i]).toArray(int[][]::new),
                    penalty)
                .table());
      }
    }
    return new Design(plain.tuning(), plain.forest(), plain.network(), new TopicFile(tables));
  }

  /** Each case's class or, without any, its items among the commonest. */
  private static int[][] topicsOf(Examples some) {
    return some.parts.stream()
        .filter(each -> some.classes < 2 && !each.composite.isText())
        .findFirst()
        .map(
            each ->
                Stream.of(each.codes)
                    .map(own -> IntStream.of(own).filter(code -> code < TOPIC_ITEMS).toArray()))
        .orElseGet(() -> IntStream.of(some.strata()).mapToObj(label -> new int[] {label}))
        .toArray(int[][]::new);
  }

  private Design weigh() {
    Domain authored = examples.domain;
    ForestSurvey survey = surveying.get();
    Map<String, Tuning.Tuned> attributes = new LinkedHashMap<>();
    authored.similarity().criteria().stream()
        .map(Criterion::name)
        .filter(name -> !authored.pins().weights().contains(name))
        .forEach(
            name ->
                attributes.put(
                    name,
                    Tuning.Tuned.NONE.with(
                        survey.dropped.contains(name) && !isTellingOfItems(name) ? 0.0 : 1.0,
                        null)));
    measures
        .get()
        .forEach(
            (name, measure) ->
                attributes.put(
                    name,
                    Tuning.Tuned.NONE.with(
                        attributes.getOrDefault(name, Tuning.Tuned.NONE).weight(), measure)));
    attributes.putAll(survey.virtual);
    firstWeights()
        .forEach(
            (name, weight) ->
                attributes.computeIfPresent(name, (key, old) -> old.with(weight, null)));
    return new Design(
        MeasureSearch.improve(examples, new Tuning(attributes, null), seed),
        forest(),
        Optional.empty(),
        TopicFile.NONE);
  }

  /** The virtual attributes that the forest reads, with no part in the similarity. */
  private Tuning unweighted() {
    Map<String, Tuning.Tuned> attributes =
        new LinkedHashMap<>(effort == Effort.QUICK ? Map.of() : surveying.get().virtual);
    attributes.replaceAll((name, tuned) -> tuned.with(0.0, null));
    return new Tuning(attributes, null);
  }

  private Optional<Forest> forest() {
    return growing.get().map(TrainedForest::forest);
  }

  /** None without a feature. */
  private Optional<TrainedForest> grow() {
    List<Feature> features;
    ForestSettings growth;
    Vocabulary vocabulary = examples.domain.vocabulary();
    if (effort == Effort.QUICK) {
      features = ForestSurvey.features(examples);
      growth = ForestSurvey.quickGrowth(features.size(), seed);
    } else {
      ForestSurvey survey = surveying.get();
      features = survey.features();
      growth = survey.growth(examples.size() < FEW ? 200 : 100, features.size());
      vocabulary = new Tuning(survey.virtual, null).extend(vocabulary);
    }
    List<Values> problems = examples.problems(vocabulary);
    return features.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TrainedForest(
                features.parallelStream().map(feature -> new Binned(feature, problems)).toList(),
                examples.targets(),
                growth));
  }

  /**
   * A name may have too many values for the trees to see, and yet be what a plan's steps are about.
   */
  private boolean isTellingOfItems(String attribute) {
    return !examples.parts.isEmpty()
        && Composite.isNaming(examples.domain.vocabulary().require(attribute));
  }

  /** The roots of the importances, since those are gains in a square, with a mean of 1. */
  private Map<String, Double> firstWeights() {
    Map<String, Double> byName = new HashMap<>();
    growing
        .get()
        .ifPresent(
            grown -> {
              List<Feature> features = grown.forest().features();
              double[] gains =
                  IntStream.range(0, features.size()).mapToDouble(grown::importance).toArray();
              double most = Math.max(1e-9, StatUtils.max(gains));
              double[] weights =
                  MathArrays.normalizeArray(
                      DoubleStream.of(gains)
                          .map(gain -> Math.sqrt(Math.max(0, gain) / most + 0.001))
                          .toArray(),
                      gains.length);
              IntStream.range(0, weights.length)
                  .forEach(i -> byName.put(features.get(i).name(), weights[i]));
            });
    return byName;
  }
}
