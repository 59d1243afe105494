package dev.precedent.maintenance;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.ChangeRequest;
import dev.precedent.rules.WrittenRule;
import dev.precedent.support.Lazy;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps a subject's cases apart and in use while rules count them. To tidy them away would change,
 * in silence, what such a rule concludes.
 */
final class SubjectHistoryGuard {
  private final Vocabulary vocabulary;
  private final Supplier<List<WrittenRule>> rules;

  SubjectHistoryGuard(Knowledge knowledge) {
    vocabulary = knowledge.authored().vocabulary();
    rules = new Lazy<>(() -> WrittenRule.all(knowledge));
  }

  /**
   * Refuses to merge or retire a subject's case, unless a person, an author's rule or a policy
   * wants it.
   */
  void requireKept(ChangeRequest request, List<Case> parents) {
    boolean removes = parents.size() > 1 || request.change() instanceof Change.Retire;
    if (removes
        && !request.rule().isEmpty()
        && parents.stream().anyMatch(each -> vocabulary.subjectOf(each.problem()).isPresent())
        && rules.get().stream().anyMatch(WrittenRule::readsHistory)
        && rules.get().stream()
            .noneMatch(
                rule ->
                    rule.name().equals(request.rule())
                        && (!rule.ours() || rule.file().endsWith("policies.drl")))) {
      throw new InputException("Rules count the earlier cases of a subject, and this is one.");
    }
  }
}
