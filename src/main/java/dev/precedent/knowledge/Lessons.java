package dev.precedent.knowledge;

import dev.precedent.forest.Forest;
import dev.precedent.forest.ForestText;
import dev.precedent.model.InputException;
import dev.precedent.retrieval.Query;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The learned knowledge, checked against the authored and ready to use.
 *
 * @param learned what its main file says; null if there is none, or it is set aside
 * @param domain the authored domain with what was learned
 * @param forest the forest, if there is one
 * @param warning why it is set aside, or empty
 */
record Lessons(@Nullable Learned learned, Domain domain, @Nullable Forest forest, String warning) {
  /**
   * Learned knowledge that is stale or damaged is set aside whole, so that learn can replace it.
   */
  static Lessons read(Domain authored, Function<String, Optional<String>> files) {
    Optional<String> text = files.apply(Learned.FILE);
    if (text.isEmpty()) {
      return new Lessons(null, authored, null, "");
    }
    UnaryOperator<String> side =
        name ->
            files
                .apply(Learned.FOLDER + name)
                .filter(content -> Learned.isNamed(content, name))
                .orElseThrow(() -> new InputException(name + " is missing, or was changed."));
    try {
      Learned learned = Learned.parse(text.get());
      if (!authored.pins().fingerprint().equals(learned.basis().domain())) {
        return setAside(
            authored, "the attributes or retrieval settings of domain.yaml have changed since.");
      }
      Domain tuned = learned.similarity().applyTo(authored);
      var unused = Optional.ofNullable(learned.rules()).map(side);
      return new Lessons(
          learned,
          tuned.comparing(tuned.vocabulary(), tuned.similarity(), Query.checkCount(learned.k())),
          learned.forest() == null
              ? null
              : ForestText.read(side.apply(learned.forest()), tuned.vocabulary()),
          "");
    } catch (InputException e) {
      return setAside(authored, "it is damaged: " + e.getMessage());
    }
  }

  private static Lessons setAside(Domain authored, String why) {
    return new Lessons(
        null,
        authored,
        null,
        "What was learned is not used: " + why + " Run learn again, or delete " + Learned.FOLDER);
  }
}
