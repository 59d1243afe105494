package dev.precedent.learning;

import dev.precedent.forest.ForestText;
import dev.precedent.knowledge.Calibration;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Learned;
import dev.precedent.knowledge.Tuning;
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
 * @param adaptations the rules for each number
 */
record Draft(Design design, Setting setting, List<Adaptation> adaptations) {
  /** Answers just as the authored knowledge does. */
  static Draft of(Domain authored) {
    return new Draft(
        new Design(Tuning.NONE, Optional.empty()),
        new Setting(Design.Kind.AUTHORED, authored.k(), null),
        List.of());
  }

  /** The files by path. */
  Map<String, String> files(Learned.Basis basis, @Nullable Calibration calibration) {
    Map<String, String> files = new TreeMap<>();
    String forest =
        design
            .forest()
            .filter(any -> setting.usesForest())
            .map(ForestText::write)
            .map(text -> add(files, "forest", "txt", text))
            .orElse(null);
    String rules =
        AdaptationText.file(adaptations).map(text -> add(files, "adapt", "drl", text)).orElse(null);
    files.put(
        Learned.FILE,
        new Learned(
                Learned.FORMAT,
                basis,
                design.tuning(),
                setting.k(),
                setting.vote(),
                forest,
                rules,
                calibration)
            .text());
    return files;
  }

  private static String add(Map<String, String> files, String stem, String extension, String text) {
    String name = Learned.name(stem, extension, text);
    files.put(Learned.FOLDER + name, text);
    return name;
  }
}
