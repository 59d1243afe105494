package dev.precedent.store;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Timestamps;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Each version of the knowledge that a decision used. */
public final class KnowledgeTable {
  private final Handle handle;

  KnowledgeTable(Handle handle) {
    this.handle = handle;
  }

  /** Stores a version, unless it is stored already. */
  public void keep(Knowledge knowledge) {
    String version = knowledge.version();
    int added =
        handle.execute(
            "INSERT INTO knowledge (version, name, at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            version,
            knowledge.domain().name(),
            Timestamps.now());
    if (added > 0) {
      knowledge
          .files()
          .forEach(
              (path, content) ->
                  handle.execute(
                      "INSERT INTO knowledge_files (version, path, content) VALUES (?, ?, ?)",
                      version,
                      path,
                      content));
    }
  }

  public Knowledge get(String version) {
    Map<String, byte[]> files =
        handle
            .select("SELECT path, content FROM knowledge_files WHERE version = ?", version)
            .map((row, context) -> Map.entry(row.getString(1), row.getBytes(2)))
            .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    return new Knowledge(
        files,
        handle
            .select("SELECT name FROM knowledge WHERE version = ?", version)
            .mapTo(String.class)
            .one());
  }
}
