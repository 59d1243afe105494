package dev.precedent.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.EditTable;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps what was edited on a server from being overwritten, until a folder has it. A scenario is no
 * part of a version, so its edit is kept here in full.
 */
public record ServerEdits(Tables tables, Path folder) {

  /** The folder's scenarios, with the edits. */
  public Map<String, byte[]> scenarios() {
    Map<String, byte[]> files = KnowledgeFiles.scenariosIn(folder);
    for (EditTable.Row edit : tables.edits().all()) {
      if (KnowledgeFiles.isScenario(edit.path())) {
        files.compute(
            edit.path(),
            (path, before) -> edit.after().isEmpty() ? null : edit.scenario().getBytes(UTF_8));
      }
    }
    return files;
  }

  /** The edits that servers now go by. */
  public List<EditTable.Row> pending() {
    List<EditTable.Row> all = tables.edits().all();
    Map<String, byte[]> files = all.isEmpty() ? Map.of() : served();
    return all.stream().filter(edit -> edit.after().equals(hash(files, edit.path()))).toList();
  }

  /** Notes how files that are about to be published differ from those that are. */
  public void note(Map<String, byte[]> files, String by) {
    Map<String, byte[]> earlier = served();
    Map<String, String> first =
        pending().stream().collect(Collectors.toMap(EditTable.Row::path, EditTable.Row::before));
    for (String path : KnowledgeFiles.differing(earlier, files)) {
      String before = first.getOrDefault(path, hash(earlier, path));
      String scenario =
          KnowledgeFiles.isScenario(path)
              ? new String(files.getOrDefault(path, new byte[0]), UTF_8)
              : "";
      tables.edits().remove(path);
      if (!before.equals(hash(files, path))) {
        tables.edits().add(new EditTable.Row(path, before, hash(files, path), scenario, by));
      }
      tables.events().add("knowledge.edited", by, "", path, "");
    }
  }

  /** Lets the edits follow an earlier version that is about to be published again. */
  public void follow(Map<String, byte[]> version, String by) {
    for (EditTable.Row edit : pending()) {
      String after = hash(version, edit.path());
      if (!KnowledgeFiles.isScenario(edit.path()) && !after.equals(edit.after())) {
        tables.edits().remove(edit.path());
        if (!after.equals(edit.before())) {
          tables.edits().add(new EditTable.Row(edit.path(), edit.before(), after, "", by));
        }
      }
    }
  }

  /** Whether the last thing done was to take the folder back to just these files. */
  private boolean isRestored(Map<String, byte[]> files) {
    Map<String, byte[]> version = new HashMap<>(files);
    version.keySet().removeIf(KnowledgeFiles::isScenario);
    return tables
            .knowledge()
            .latest()
            .filter(
                last ->
                    List.of("restore", "set aside").contains(last.action())
                        && last.version().equals(KnowledgeFiles.version(version)))
            .isPresent()
        && pending().stream().noneMatch(edit -> KnowledgeFiles.isScenario(edit.path()));
  }

  /**
   * The edited files; and all that differ, if the folder holds a version that was published before,
   * which the store keeps.
   */
  public List<String> unpulled() {
    Map<String, byte[]> present = KnowledgeFiles.read(folder);
    String version = KnowledgeFiles.version(present);
    List<KnowledgeUse> published = tables.knowledge().publications();
    List<String> outdated =
        published.stream().skip(1).anyMatch(use -> use.version().equals(version))
            ? KnowledgeFiles.differing(
                present, tables.knowledge().files(published.get(0).version()))
            : List.of();
    return Stream.concat(pending().stream().map(EditTable.Row::path), outdated.stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Refuses files that lack one of the edits, unless they are meant to overwrite it. */
  public void admit(Map<String, byte[]> files, boolean overwrite) {
    admissible(files, overwrite).forEach(edit -> tables.edits().remove(edit.path()));
  }

  /** The same, but it only gives the edits, and changes nothing. */
  public List<EditTable.Row> admissible(Map<String, byte[]> files, boolean overwrite) {
    List<EditTable.Row> edits = pending();
    List<String> lost =
        edits.stream()
            .filter(edit -> !edit.after().equals(hash(files, edit.path())))
            .map(edit -> edit.path() + " (by " + edit.by() + ")")
            .toList();
    if (!lost.isEmpty() && !overwrite && !isRestored(files)) {
      throw new InputException(
              InputException.Kind.CONFLICT,
              "nothing was published, since it would undo what was edited in the workbench: "
                  + Spelling.list(lost)
                  + ".")
          .advising(Remedy.Action.PULL);
    }
    return edits;
  }

  /** Writes the unpulled files to the folder, unless one of them has been edited there too. */
  public List<String> pull() {
    Map<String, byte[]> present = KnowledgeFiles.withScenarios(folder);
    List<EditTable.Row> edits = pending();
    List<String> both =
        edits.stream()
            .filter(
                edit -> !List.of(edit.before(), edit.after()).contains(hash(present, edit.path())))
            .map(EditTable.Row::path)
            .toList();
    if (!both.isEmpty()) {
      throw new InputException(
              InputException.Kind.CONFLICT,
              "nothing was written, since the folder has edits of its own in "
                  + Spelling.list(both)
                  + ".")
          .advising(Remedy.Action.OVERWRITE);
    }
    List<String> paths = unpulled();
    DomainFiles.restore(folder, paths, served());
    paths.forEach(tables.edits()::remove);
    return paths;
  }

  /** The published files, with the scenarios. */
  public Map<String, byte[]> served() {
    Map<String, byte[]> files = scenarios();
    tables
        .knowledge()
        .published()
        .ifPresent(use -> files.putAll(tables.knowledge().files(use.version())));
    return files;
  }

  private static String hash(Map<String, byte[]> files, String path) {
    byte[] content = files.get(path);
    return content == null ? "" : KnowledgeFiles.version(Map.of(path, content));
  }
}
