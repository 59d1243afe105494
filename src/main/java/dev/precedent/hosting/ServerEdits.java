package dev.precedent.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.EditTable;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Keeps what was edited on a server from being overwritten, until a folder has it. A scenario is no
 * part of a version, so its edit is kept here in full.
 */
public record ServerEdits(Tables tables, Path folder) {

  private static boolean isScenario(String path) {
    return path.startsWith(KnowledgeFiles.SCENARIOS + "/");
  }

  /** The folder's scenarios, with the edits. */
  public Map<String, byte[]> scenarios() {
    Map<String, byte[]> files = KnowledgeFiles.scenariosIn(folder);
    for (EditTable.Row edit : tables.edits().all()) {
      if (isScenario(edit.path())) {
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
          isScenario(path) ? new String(files.getOrDefault(path, new byte[0]), UTF_8) : "";
      tables.edits().remove(path);
      if (!before.equals(hash(files, path))) {
        tables.edits().add(new EditTable.Row(path, before, hash(files, path), scenario, by));
      }
      tables.events().add("knowledge.edited", by, "", path, "");
    }
  }

  /** Refuses files that lack one of the edits, unless they are meant to overwrite it. */
  public void admit(Map<String, byte[]> files, boolean overwrite) {
    List<EditTable.Row> edits = pending();
    List<String> lost =
        edits.stream()
            .filter(edit -> !edit.after().equals(hash(files, edit.path())))
            .map(edit -> edit.path() + " (by " + edit.by() + ")")
            .toList();
    if (!lost.isEmpty() && !overwrite) {
      throw new InputException(
              InputException.Kind.CONFLICT,
              "nothing was published, since it would undo what was edited in the workbench: "
                  + Spelling.list(lost)
                  + ".")
          .advising(Remedy.Action.PULL);
    }
    edits.forEach(edit -> tables.edits().remove(edit.path()));
  }

  /** Writes them to the folder, unless one of those files has been edited there too. */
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
    List<String> paths = edits.stream().map(EditTable.Row::path).toList();
    DomainFiles.restore(folder, paths, served());
    paths.forEach(tables.edits()::remove);
    return paths;
  }

  private Map<String, byte[]> served() {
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
