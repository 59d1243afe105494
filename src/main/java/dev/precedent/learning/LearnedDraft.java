package dev.precedent.learning;

import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.NeuralFile;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.forest.ForestText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Learned knowledge that is ready to be written, or tried.
 *
 * @param design how neighbours are found
 * @param setting how they vote
 * @param neural the networks that the setting uses
 * @param adaptations the rules for each number
 * @param rules those for items and categories
 * @param items by set, list or text of the solution, how it is composed
 */
record LearnedDraft(
    Design design,
    RetrievalSetting setting,
    NeuralFile neural,
    List<Adaptation> adaptations,
    List<ValueRule> rules,
    Map<String, ItemModel> items) {

  /** The files by path. */
  Map<String, String> files(
      Learned.Basis basis, @Nullable Calibration calibration, Optional<String> novelty) {
    Map<String, String> files = new TreeMap<>();
    String forest =
        design
            .forest()
            .map(ForestText::write)
            .map(text -> Learned.add(files, "forest", "txt", text))
            .orElse(null);
    String adapt =
        AdaptationText.file(adaptations, rules)
            .map(text -> Learned.add(files, "adapt", "drl", text))
            .orElse(null);
    String network =
        design
            .network()
            .map(used -> Learned.add(files, "network", "bif", Bif.write(used.network())))
            .orElse(null);
    String familiar = novelty.map(text -> Learned.add(files, "novelty", "json", text)).orElse(null);
    String topics = design.topics().addTo(files);
    files.put(
        Learned.FILE,
        new Learned(
                Learned.FORMAT,
                basis,
                design.tuning(),
                setting.k(),
                setting.vote(),
                forest,
                adapt,
                network,
                familiar,
                topics,
                neural.addTo(files),
                items,
                calibration)
            .text());
    return files;
  }
}
