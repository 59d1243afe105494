package dev.precedent.learning;

import dev.precedent.knowledge.learned.NeuralFile;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.neural.Embedding;
import dev.precedent.statistics.neural.Smoothing;
import dev.precedent.statistics.neural.TrainingInputs;
import dev.precedent.statistics.neural.Trend;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits the embeddings and the trends that read some features, from some cases and nothing else. */
final class NeuralDesigner {
  /** Those that an embedding is tried with: for usual cases, for noisy ones and for clean ones. */
  static final List<Smoothing> SMOOTHINGS =
      List.of(new Smoothing(2.5, 40), new Smoothing(6, 0), new Smoothing(0.5, 40));

  private static final int CASES = 20_000;

  private final Examples examples;
  private final List<Feature> features;
  private final ToDoubleFunction<Feature> importance;
  private final long seed;
  private final Supplier<TrainingInputs> problems;
  private final List<Supplier<Optional<Embedding>>> embeddings = new ArrayList<>();
  private final Supplier<List<Trend>> trends;

  NeuralDesigner(
      Examples all, List<Feature> features, ToDoubleFunction<Feature> importance, long seed) {
    examples = all.atMost(CASES, seed);
    this.features = features;
    this.importance = importance;
    this.seed = seed;
    problems =
        new Lazy<>(
            () ->
                new TrainingInputs(
                    features, importance, examples.problems(examples.domain.vocabulary())));
    SMOOTHINGS.forEach(each -> embeddings.add(new Lazy<>(() -> learnEmbedding(each))));
    trends =
        new Lazy<>(
            () ->
                IntStream.range(0, examples.numbers.size())
                    .boxed()
                    .flatMap(number -> learnTrend(number).stream())
                    .toList());
  }

  /** None without classes, or without a feature. */
  Optional<Embedding> embedding(int smoothness) {
    return embeddings.get(smoothness).get();
  }

  /** One for each number that differs, at full strength. */
  List<Trend> trends() {
    return trends.get();
  }

  /** Those that a setting uses. */
  NeuralFile file(RetrievalSetting setting) {
    return new NeuralFile(
        setting.usesEmbedding()
            ? embedding(setting.smoothness()).map(Embedding::model).orElse(null)
            : null,
        setting.strength() > 0
            ? trends().stream().map(each -> each.fit().at(setting.strength())).toList()
            : List.of());
  }

  private Optional<Embedding> learnEmbedding(Smoothing smoothing) {
    return examples.classes < 2 || problems.get().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Embedding(
                Embedding.learn(problems.get(), examples.labels, smoothing, seed),
                examples.domain.vocabulary()));
  }

  /** It reads the solution's categories too, since each drug has doses of its own. */
  private Optional<Trend> learnTrend(int number) {
    Vocabulary vocabulary = examples.domain.vocabulary();
    double[] values = examples.values.get(number);
    int[] stated =
        IntStream.range(0, values.length).filter(i -> !Double.isNaN(values[i])).toArray();
    List<Values> cases = IntStream.of(stated).mapToObj(examples::whole).toList();
    List<Feature> categories =
        vocabulary.categories().stream()
            .flatMap(each -> Feature.find(each, cases).stream())
            .toList();
    TrainingInputs inputs =
        new TrainingInputs(
            Stream.concat(features.stream(), categories.stream()).toList(),
            each -> vocabulary.inSolution(each.attribute()) ? 1 : importance.applyAsDouble(each),
            cases);
    return problems.get().isEmpty() || inputs.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Trend(
                Trend.learn(
                    examples.numbers.get(number).name(),
                    inputs,
                    IntStream.of(stated).mapToDouble(i -> values[i]).toArray(),
                    seed),
                vocabulary));
  }
}
