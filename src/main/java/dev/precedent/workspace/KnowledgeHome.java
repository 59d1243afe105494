package dev.precedent.workspace;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.store.Tables;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where knowledge is kept for editing: a folder, or the published version in a store. */
public interface KnowledgeHome {
  /** What it holds now. */
  Knowledge read(Tables tables);

  /** The same as files, with the scenarios. */
  Map<String, byte[]> files(Tables tables);

  /** Replaces those files, as a part of a transaction. */
  void write(Tables tables, Map<String, byte[]> files, String by);

  /** Empty unless it is one. */
  Optional<Path> folder();

  /** The home in a folder. */
  record InFolder(Path path) implements KnowledgeHome {
    @Override
    public Knowledge read(Tables tables) {
      return Knowledge.read(path);
    }

    @Override
    public Map<String, byte[]> files(Tables tables) {
      return KnowledgeFiles.withScenarios(path);
    }

    @Override
    public void write(Tables tables, Map<String, byte[]> files, String by) {
      Journal.write(path, tables, files(tables), files);
    }

    @Override
    public Optional<Path> folder() {
      return Optional.of(path);
    }
  }
}
