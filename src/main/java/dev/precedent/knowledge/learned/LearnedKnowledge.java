package dev.precedent.knowledge.learned;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.ProximityModels;
import dev.precedent.retrieval.Query;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.forest.ForestText;
import dev.precedent.statistics.neural.Embedding;
import dev.precedent.statistics.neural.Trend;
import dev.precedent.statistics.novelty.Novelty;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The learned knowledge, checked against the authored and ready to use.
 *
 * @param learned what its main file says; null if there is none, or it is set aside
 * @param domain the authored domain with what was learned
 * @param proximities the models that help to pick precedents
 * @param trends those that adjust their numbers
 * @param novelty the model of what is familiar, if there is one
 * @param drift what has changed since
 * @param warning why it is set aside, or empty
 */
public record LearnedKnowledge(
    @Nullable Learned learned,
    Domain domain,
    ProximityModels proximities,
    List<Trend> trends,
    @Nullable Novelty novelty,
    Drift drift,
    String warning) {

  /**
   * Learned knowledge that is damaged, or cannot follow a change, is set aside whole.
   *
   * @param unlearned the domain to answer with in that event
   */
  public static LearnedKnowledge read(
      Domain authored,
      Domain unlearned,
      Drift.Gauge gauge,
      Function<String, Optional<String>> files) {
    Optional<String> text = files.apply(Learned.FILE);
    if (text.isEmpty()) {
      return new LearnedKnowledge(
          null, unlearned, ProximityModels.NONE, List.of(), null, Drift.NONE, "");
    }
    UnaryOperator<String> side =
        name ->
            files
                .apply(Learned.FOLDER + name)
                .filter(content -> Learned.isNamed(content, name))
                .orElseThrow(() -> new InputException(name + " is missing, or was changed."));
    try {
      Learned written = Learned.parse(text.get());
      Drift drift = gauge.since(written.basis().outline(), written.basis().domain()).orElse(null);
      if (drift == null) {
        return setAside(
            unlearned, "the attributes or retrieval settings of domain.yaml have changed since.");
      }
      Learned learned =
          drift.retuned().isEmpty() ? written : written.yieldingTo(authored, drift.retuned());
      Domain tuned =
          learned
              .similarity()
              .applyTo(authored)
              .composing(each -> learned.items().getOrDefault(each.name(), ItemModel.NONE));
      if (learned.topics() != null) {
        tuned = TopicFile.read(side.apply(learned.topics())).applyTo(tuned);
      }
      if (learned.network() != null) {
        tuned =
            tuned.believing(
                new CaseNetwork(
                    Bif.read(learned.network(), side.apply(learned.network())),
                    authored.vocabulary()));
      }
      var unused = Optional.ofNullable(learned.rules()).map(side);
      NeuralFile neural =
          Optional.ofNullable(learned.neural())
              .map(side)
              .map(NeuralFile::read)
              .orElse(NeuralFile.NONE);
      Vocabulary vocabulary = tuned.vocabulary();
      return new LearnedKnowledge(
          learned,
          tuned.comparing(tuned.vocabulary(), tuned.similarity(), Query.checkCount(learned.k())),
          new ProximityModels(
              Optional.ofNullable(learned.forest())
                  .map(side)
                  .map(trees -> ForestText.read(trees, vocabulary)),
              Optional.ofNullable(neural.embedding())
                  .map(model -> new Embedding(model, vocabulary))),
          neural.trends().stream().map(fit -> new Trend(fit, vocabulary)).toList(),
          learned.novelty() == null
              ? null
              : new Novelty(
                  side.apply(learned.novelty()), authored.vocabulary(), learned.basis().revision()),
          drift,
          "");
    } catch (InputException e) {
      return setAside(unlearned, "it is damaged: " + e.getMessage());
    }
  }

  private static LearnedKnowledge setAside(Domain unlearned, String why) {
    return new LearnedKnowledge(
        null,
        unlearned,
        ProximityModels.NONE,
        List.of(),
        null,
        Drift.NONE,
        "What was learned is not used: " + why + " Run learn again, or delete " + Learned.FOLDER);
  }
}
