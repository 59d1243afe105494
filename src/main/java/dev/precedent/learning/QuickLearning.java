package dev.precedent.learning;

import dev.precedent.cycle.Cycle;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.knowledge.Domain;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.model.Case;
import dev.precedent.model.ContentType;
import dev.precedent.model.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} learns: a forest and a network that choose among the cases which the authored
 * similarity finds. No weight or measure changes.
 *
 * @param files those of {@code learned/}, by path
 * @param evaluation of the held-out cases
 * @param review what the review threshold did to them; null if nothing was calibrated
 */
public record QuickLearning(
    Map<String, String> files, Evaluation evaluation, LearnReport.@Nullable Review review) {
  /** From fewer cases it would gain too little to be sure of. */
  public static final int LEAST_CASES = 100;

  /** The cases' first revision, which is that of their import. */
  private static final long REVISION = 1;

  /** Empty if the cases do not suit it, or it does no better than the authored knowledge. */
  public static Optional<QuickLearning> of(Cycle authored, List<Case> cases, Progress progress) {
    Domain domain = authored.knowledge().authored();
    Examples all = Examples.of(domain, cases, "");
    boolean suits =
        all.size() >= LEAST_CASES
            && all.vary()
            && domain.composites().isEmpty()
            && domain.similarity().criteria().stream()
                .noneMatch(each -> each.attribute().type() instanceof ContentType)
            && !ForestSurvey.features(all).isEmpty();
    return suits
        ? new Learner(authored, cases, RunMemory.NONE, LearnOptions.DEFAULT, Effort.QUICK)
            .learnQuickly(REVISION, progress)
        : Optional.empty();
  }
}
