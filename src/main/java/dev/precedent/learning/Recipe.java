package dev.precedent.learning;

import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.learned.ItemModel;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What goes into a draft.
 *
 * @param adapts whether it has rules for numbers
 * @param follows whether it follows reviewers
 * @param items its models of items, from the rounds that it may hear
 * @param mends the trials whose faults its rules for items and categories are to mend; none for no
 *     such rules
 */
record Recipe(
    RetrievalSetting setting,
    boolean adapts,
    boolean follows,
    Function<List<ValidationSplit>, Map<String, ItemModel>> items,
    List<Trial> mends) {
  Recipe(RetrievalSetting setting) {
    this(setting, false, false, any -> Map.of(), List.of());
  }

  Recipe adapting() {
    return new Recipe(setting, true, follows, items, mends);
  }

  Recipe voting(RetrievalSetting other) {
    return new Recipe(other, adapts, follows, items, mends);
  }

  Recipe following() {
    return new Recipe(setting, adapts, true, items, mends);
  }

  Recipe composing(Function<List<ValidationSplit>, Map<String, ItemModel>> models) {
    return new Recipe(setting, adapts, follows, models, mends);
  }

  Recipe mending(List<Trial> trials) {
    return new Recipe(setting, adapts, follows, items, trials);
  }
}
