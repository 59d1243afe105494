package dev.precedent;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.authoring.FileChange;
import dev.precedent.authoring.FileChanges;
import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Snapshots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The versions of a domain's knowledge that its store has kept. A version is named by its number in
 * the history, or by the start of its hash.
 */
public final class KnowledgeHistory {
  private final Path folder;
  private final Optional<String> url;

  /**
   * One step of the history.
   *
   * @param use which version came into use, when and how; in JSON its keys stand beside the others
   * @param files those that differ from the step before
   * @param current whether the folder now holds just this
   */
  public record Step(@JsonUnwrapped KnowledgeUse use, List<String> files, boolean current) {}

  /**
   * What going back did.
   *
   * @param restored the version that the folder now holds
   * @param replaced what it held before, which is kept in the history too
   * @param written the files that were written
   * @param deleted and those that were deleted
   */
  public record Restored(
      KnowledgeUse restored, KnowledgeUse replaced, List<String> written, List<String> deleted) {}

  KnowledgeHistory(Path folder, Optional<String> url) {
    this.folder = folder;
    this.url = url;
  }

  /** Oldest first. */
  public List<Step> list() {
    String now = KnowledgeFiles.version(KnowledgeFiles.read(folder));
    return read(
        tables -> {
          List<Step> steps = new ArrayList<>();
          Map<String, byte[]> before = Map.of();
          for (KnowledgeUse use : tables.knowledge().history()) {
            Map<String, byte[]> files = tables.knowledge().files(use.version());
            steps.add(
                new Step(
                    use,
                    steps.isEmpty() ? List.of() : KnowledgeFiles.differing(before, files),
                    use.version().equals(now)));
            before = files;
          }
          return steps;
        });
  }

  /**
   * How two versions differ. An empty {@code from} is the latest one, and an empty {@code to} the
   * folder.
   */
  public List<FileChange> diff(String from, String to) {
    return read(
        tables ->
            FileChanges.between(
                files(tables, from),
                to.isEmpty() ? KnowledgeFiles.read(folder) : files(tables, to)));
  }

  /**
   * Keeps the folder's knowledge as the latest version.
   *
   * @throws RuleException if it has a mistake
   */
  public KnowledgeUse save() {
    Knowledge knowledge = Knowledge.read(folder);
    FaultCollector mistakes = new FaultCollector();
    Cycle.check(knowledge, mistakes, new HashSet<>());
    mistakes.refuse(RuleException::new);
    try (Store store = DomainFiles.store(folder, name(), url)) {
      return store.write(tables -> tables.knowledge().use(knowledge, "save"));
    }
  }

  /**
   * Writes a version back to the folder. What the folder held is first kept as a version, mistakes
   * and all. Scenarios and cases are no part of a version, and stay.
   *
   * @throws InputException if the stored cases no longer fit that version
   */
  public Restored restore(String version) {
    String name = name();
    try (Store store = DomainFiles.existing(folder, name, url)) {
      Map<String, byte[]> wanted = store.read(tables -> files(tables, version));
      new FaultCollector()
          .attempt(() -> new Knowledge(wanted, name))
          .ifPresent(sound -> requireFit(store, sound, version));
      Map<String, byte[]> present = KnowledgeFiles.read(folder);
      KnowledgeUse replaced =
          store.write(
              tables ->
                  tables
                      .knowledge()
                      .use(KnowledgeFiles.version(present), name, present, "set aside"));
      List<String> differing = KnowledgeFiles.differing(present, wanted);
      return store.write(
          tables -> {
            DomainFiles.restore(folder, differing, wanted);
            tables
                .events()
                .add(
                    "knowledge.restored",
                    System.getProperty("user.name", ""),
                    "",
                    KnowledgeFiles.version(wanted),
                    "");
            Set<String> left = KnowledgeFiles.locate(folder).keySet();
            return new Restored(
                tables.knowledge().use(KnowledgeFiles.version(wanted), name, wanted, "restore"),
                replaced,
                differing.stream().filter(left::contains).toList(),
                differing.stream().filter(path -> !left.contains(path)).toList());
          });
    }
  }

  private static void requireFit(Store store, Knowledge knowledge, String version) {
    try {
      new Snapshots(store, knowledge.authored()).at(store.revision());
    } catch (InputException e) {
      throw new InputException(
          "cannot go back to version "
              + version
              + ", and nothing was changed. With it, "
              + e.getMessage(),
          e);
    }
  }

  private static Map<String, byte[]> files(Tables tables, String version) {
    Map<String, byte[]> files =
        new HashMap<>(tables.knowledge().files(tables.knowledge().resolve(version)));
    files.remove(Knowledge.CONTEXT);
    return files;
  }

  private String name() {
    return DomainFiles.nameIn(folder);
  }

  private <T> T read(Function<Tables, T> work) {
    try (Store store = DomainFiles.existing(folder, name(), url)) {
      return store.read(work);
    }
  }
}
