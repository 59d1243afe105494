package dev.precedent.rules;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.rules.dmn.DecisionModels;
import dev.precedent.rules.drools.CodeOutline;
import dev.precedent.rules.drools.RuleSources;
import java.util.List;
import java.util.stream.Stream;

/**
 * A rule of some knowledge.
 *
 * @param name its name, which no other has
 * @param file the file that holds it
 * @param line where it begins; in a decision table, its row
 * @param group its ruleflow-group
 * @param ours whether it is built in or learned, and so not an author's
 * @param essence a text that changes with the rule and all that it calls, but not with its layout
 *     or its comments
 */
public record WrittenRule(
    String name, String file, int line, String group, boolean ours, String essence) {
  /** By version, since every explanation lists them. */
  private static final Cache<String, List<WrittenRule>> READ =
      Caffeine.newBuilder().maximumSize(8).build();

  /**
   * Every rule, in the order in which they fire at equal salience; last, those with a syntax error.
   */
  public static List<WrittenRule> all(Knowledge knowledge) {
    return READ.get(knowledge.version() + knowledge.isStored(), any -> read(knowledge));
  }

  private static List<WrittenRule> read(Knowledge knowledge) {
    RuleSources sources =
        new RuleSources(knowledge, knowledge.allRulePaths(), new FaultCollector());
    return Stream.of(
            DecisionModels.written(knowledge),
            sources.rules().values().stream()
                .map(rule -> rule.written(sources.codeOf(rule)))
                .toList(),
            sources.unread())
        .flatMap(List::stream)
        .toList();
  }

  /** Whether it reads a subject's earlier cases. */
  public boolean readsHistory() {
    return CodeOutline.word(SubjectHistory.FACT).matcher(essence).find();
  }
}
