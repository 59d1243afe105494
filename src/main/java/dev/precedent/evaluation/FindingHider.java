package dev.precedent.evaluation;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Similarity;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** Leaves findings out of held-out cases, as users do. The same seed hides the same ones. */
public final class FindingHider {
  private final List<String> findings;
  private final List<String> texts;
  private final Map<String, Double> bearing;
  private final SplittableRandom random;

  /** The findings are what the author's similarity compares; all else stays, the subject too. */
  public FindingHider(Knowledge knowledge, long seed) {
    Domain authored = knowledge.authored();
    List<Attribute> compared =
        authored.similarity().criteria().stream()
            .flatMap(each -> authored.vocabulary().inputsOf(each.attribute()))
            .distinct()
            .sorted(Comparator.comparing(Attribute::name))
            .toList();
    findings =
        compared.stream().filter(each -> !each.checks().required()).map(Attribute::name).toList();
    texts =
        compared.stream()
            .filter(each -> each.type() instanceof Type.Prose)
            .map(Attribute::name)
            .toList();
    bearing = knowledge.policy().bearing().shares();
    random = new SplittableRandom(seed);
  }

  /** Whether a problem can lack any finding, and still have one. */
  boolean canHide() {
    return findings.size() > 1;
  }

  /** A case with this part of its findings, drawn at random, and one at least. */
  Case keeping(Case held, double part) {
    List<String> given = drawn(held, name -> 1);
    int kept = Math.max(1, (int) (part * given.size() + random.nextDouble()));
    return without(held, given.subList(Math.min(kept, given.size()), given.size()));
  }

  /**
   * A case in one of the ways that people ask: with any part of its findings; with a few of the
   * telling ones still to come; with only a few; with all but the best tests; or with a description
   * alone. Empty if nothing can be hidden.
   */
  public Optional<Case> asUsersDo(Case held) {
    List<String> telling = drawn(held, name -> Math.sqrt(bearing.getOrDefault(name, 0.0)) + 1e-6);
    if (telling.size() < 2) {
      return Optional.empty();
    }
    int few = random.nextInt(1, Math.min(4, telling.size()));
    double way = random.nextDouble();
    Case partial;
    if (way < 0.2 && telling.stream().anyMatch(texts::contains)) {
      partial = without(held, telling.stream().filter(name -> !texts.contains(name)).toList());
    } else if (way < 0.55) {
      partial = keeping(held, random.nextDouble(0.15, 0.95));
    } else if (way < 0.8) {
      partial = without(held, telling.subList(0, few));
    } else if (way < 0.9) {
      partial = without(held, telling.subList(few, telling.size()));
    } else {
      partial = without(held, telling.subList(0, random.nextInt(1, telling.size())));
    }
    return Optional.of(partial).filter(each -> !each.equals(held));
  }

  /** A case's findings, drawn one after another by weight (Efraimidis and Spirakis 2006). */
  private List<String> drawn(Case held, ToDoubleFunction<String> weight) {
    Map<String, Double> keys = new LinkedHashMap<>();
    findings.stream()
        .filter(name -> Similarity.tells(held.problem().get(name)))
        .forEach(
            name ->
                keys.put(
                    name, -StrictMath.log(1 - random.nextDouble()) / weight.applyAsDouble(name)));
    return keys.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Case without(Case held, List<String> hidden) {
    return held.with(held.problem().without(hidden), held.solution());
  }
}
