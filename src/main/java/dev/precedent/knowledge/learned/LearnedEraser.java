package dev.precedent.knowledge.learned;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Carries what was learned through an erasure. Weights, trees, networks, rules and the calibration
 * come from many cases and hold none. What can show one case is left out.
 */
public final class LearnedEraser {
  /** A shorter text turns up by chance. */
  private static final int TELLING = 4;

  private LearnedEraser() {}

  /**
   * The files that were measured, for knowledge whose learning has seen some erased cases. If the
   * learned part cannot stay, a calibration is left that sends each answer to review.
   *
   * @param revision that of the erasure
   */
  public static Map<String, String> apply(Knowledge knowledge, List<Case> erased, long revision) {
    Map<String, String> kept = new TreeMap<>(knowledge.measuredFiles());
    kept.keySet().removeIf(path -> path.startsWith(Learned.FOLDER));
    Optional<Map<String, String>> carried =
        knowledge
            .learned()
            .map(learned -> carry(knowledge, learned, revision))
            .filter(files -> !tell(files, erased, knowledge.text(Domain.FILE)));
    carried.ifPresent(kept::putAll);
    if (kept.isEmpty() && knowledge.policy().expectsCalibration()) {
      kept.put(
          CalibrationFile.FILE,
          CalibrationFile.of(knowledge, Calibration.lapsed(0, knowledge.authored().budget()))
              .text());
    }
    return kept;
  }

  private static Map<String, String> carry(Knowledge knowledge, Learned learned, long revision) {
    Map<String, String> files = new TreeMap<>();
    Stream.of(learned.forest(), learned.rules(), learned.network(), learned.neural())
        .filter(Objects::nonNull)
        .forEach(name -> files.put(Learned.FOLDER + name, knowledge.text(Learned.FOLDER + name)));
    String novelty =
        knowledge
            .policy()
            .novelty()
            .map(model -> Learned.add(files, "novelty", "json", model.withoutSmallGroups()))
            .orElse(null);
    Learned.Basis basis = learned.basis();
    Calibration calibration = learned.confidence();
    files.put(
        Learned.FILE,
        new Learned(
                Learned.FORMAT,
                new Learned.Basis(
                    basis.domain(),
                    basis.rules(),
                    basis.revision(),
                    basis.feedback(),
                    basis.score(),
                    basis.quick(),
                    revision,
                    requireNonNullElse(basis.outline(), knowledge.outline())),
                learned.similarity(),
                learned.k(),
                learned.vote(),
                learned.forest(),
                learned.rules(),
                learned.network(),
                novelty,
                null,
                learned.neural(),
                learned.items(),
                calibration != null && learned.topics() != null
                    ? calibration.lapsed()
                    : calibration)
            .text());
    return files;
  }

  /** Whether some files spell a text of those cases, which the domain does not list anyway. */
  private static boolean tell(Map<String, String> files, List<Case> erased, String declared) {
    String all = String.join("\n", files.values()).toLowerCase(Locale.ROOT);
    String listed = declared.toLowerCase(Locale.ROOT);
    return erased.stream()
        .flatMap(each -> Stream.of(each.problem(), each.solution()))
        .flatMap(values -> values.known().values().stream())
        .flatMap(
            value ->
                value instanceof Value.Items set
                    ? set.items().stream()
                    : value instanceof Value.Symbol ? Stream.of(value.toString()) : Stream.empty())
        .map(text -> text.toLowerCase(Locale.ROOT))
        .filter(
            text ->
                text.length() >= TELLING
                    && !Numbers.read(text).isNumber()
                    && !listed.contains(text))
        .anyMatch(all::contains);
  }
}
