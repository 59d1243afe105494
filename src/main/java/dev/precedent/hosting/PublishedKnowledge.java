package dev.precedent.hosting;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.monitoring.PromiseKeeper;
import dev.precedent.store.Tables;
import dev.precedent.workspace.KnowledgeHome;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The version that servers answer with, as the home of edits. A node's folder gives only the
 * scenarios.
 *
 * @param loaded a version that is at hand, and so need not be read from the store
 * @param check throws if some files have a mistake, and gives their knowledge
 */
public record PublishedKnowledge(
    Path nodeFolder,
    Supplier<Optional<Knowledge>> loaded,
    Function<Map<String, byte[]>, Knowledge> check)
    implements KnowledgeHome {
  @Override
  public Knowledge read(Tables tables) {
    String version = tables.knowledge().published().orElseThrow().version();
    return loaded
        .get()
        .filter(each -> each.version().equals(version))
        .orElseGet(() -> tables.knowledge().get(version));
  }

  @Override
  public Map<String, byte[]> files(Tables tables) {
    return new ServerEdits(tables, nodeFolder).served();
  }

  @Override
  public void write(Tables tables, Map<String, byte[]> files, String by) {
    Knowledge knowledge = check.apply(files);
    new ServerEdits(tables, nodeFolder).note(files, by);
    publish(tables, knowledge, by);
  }

  @Override
  public Optional<Path> folder() {
    return Optional.empty();
  }

  /** Makes a sound version the published one, unless it is that already. */
  public KnowledgeUse publish(Tables tables, Knowledge knowledge, String by) {
    Optional<KnowledgeUse> before = tables.knowledge().published();
    if (knowledge
        .learned()
        .filter(
            learned ->
                tables.cases().erasedSince(learned.basis().revision(), learned.basis().erased()))
        .isPresent()) {
      throw new RuleException(
          Fault.of(
              Learned.FILE,
              "this was learned from a case that has since been erased. Learn again, or delete "
                  + Learned.FOLDER));
    } else if (before.filter(use -> use.version().equals(knowledge.version())).isPresent()) {
      return before.get();
    }
    tables.events().add("knowledge.published", by, "", knowledge.version(), "");
    if (before.isPresent()) {
      new PromiseKeeper(tables, read(tables)).giveWayTo(knowledge);
    }
    return tables.knowledge().publish(knowledge, by);
  }
}
