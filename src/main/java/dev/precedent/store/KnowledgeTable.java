package dev.precedent.store;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.KnowledgeUse;
import dev.precedent.model.Timestamps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Each version of the knowledge that was used, and the order in which they were. */
public final class KnowledgeTable {
  private static final String USES =
      "SELECT number, version, at, action FROM knowledge_uses ORDER BY number";

  private final Handle handle;

  KnowledgeTable(Handle handle) {
    this.handle = handle;
  }

  /** Stores a version, unless it is stored already. */
  public void keep(Knowledge knowledge) {
    keep(knowledge.version(), knowledge.domain().name(), knowledge.files());
  }

  /** Stores a version of the general layer, and makes it the latest in the history. */
  public KnowledgeUse use(Knowledge knowledge, String action) {
    return use(knowledge.version(), knowledge.domain().name(), knowledge.files(), action);
  }

  /** The same for files that may be too faulty to read as knowledge. */
  public KnowledgeUse use(String version, String name, Map<String, byte[]> files, String action) {
    return latest()
        .filter(last -> last.version().equals(version))
        .orElseGet(
            () -> {
              keep(version, name, files);
              handle.execute(
                  "INSERT INTO knowledge_uses (version, at, action) VALUES (?, ?, ?)",
                  version,
                  Timestamps.now(),
                  action);
              return latest().orElseThrow();
            });
  }

  /**
   * Begins the history with the version that the first cases came under, so that an edit has one to
   * be compared with.
   */
  public void begin(Knowledge knowledge) {
    if (latest().isEmpty()) {
      use(knowledge, "import");
    }
  }

  /** Oldest first. */
  public List<KnowledgeUse> history() {
    return uses(USES);
  }

  public Optional<KnowledgeUse> latest() {
    return uses(USES + " DESC LIMIT 1").stream().findFirst();
  }

  /** Those of contexts included. */
  public List<String> versions() {
    return handle.select("SELECT version FROM knowledge").mapTo(String.class).list();
  }

  public Map<String, byte[]> files(String version) {
    return handle
        .select("SELECT path, content FROM knowledge_files WHERE version = ?", version)
        .map((row, context) -> Map.entry(row.getString(1), row.getBytes(2)))
        .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
  }

  public Knowledge get(String version) {
    return new Knowledge(
        files(version),
        handle
            .select("SELECT name FROM knowledge WHERE version = ?", version)
            .mapTo(String.class)
            .one());
  }

  private void keep(String version, String name, Map<String, byte[]> files) {
    int added =
        handle.execute(
            "INSERT INTO knowledge (version, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
            version,
            name);
    if (added > 0) {
      files.forEach(
          (path, content) ->
              handle.execute(
                  "INSERT INTO knowledge_files (version, path, content) VALUES (?, ?, ?)",
                  version,
                  path,
                  content));
    }
  }

  private List<KnowledgeUse> uses(String sql) {
    return handle
        .select(sql)
        .map(
            (row, context) ->
                new KnowledgeUse(
                    row.getLong(1), row.getString(2), row.getString(3), row.getString(4)))
        .list();
  }
}
