package dev.precedent.store;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.InputException;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Each version of the knowledge that was used, and the order in which they were. */
public final class KnowledgeTable {
  private static final String USES =
      "SELECT number, version, at, action, actor FROM knowledge_uses ORDER BY number";

  private static final String PUBLICATIONS =
      "SELECT * FROM knowledge_uses WHERE action = 'publish' ORDER BY number DESC";

  private final Handle handle;
  private final Numbering numbering;

  /** The latest step of the history, once this transaction has seen or written it. */
  private @Nullable KnowledgeUse used;

  KnowledgeTable(Handle handle, Numbering numbering) {
    this.handle = handle;
    this.numbering = numbering;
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
    if (used == null || !used.version().equals(version)) {
      used =
          latest()
              .filter(last -> last.version().equals(version))
              .orElseGet(() -> add(version, name, files, action, ""));
    }
    return used;
  }

  /** Makes a version the one that servers answer with. */
  public KnowledgeUse publish(Knowledge knowledge, String by) {
    return add(knowledge.version(), knowledge.domain().name(), knowledge.files(), "publish", by);
  }

  public Optional<KnowledgeUse> published() {
    return uses(PUBLICATIONS + " LIMIT 1").stream().findFirst();
  }

  /** The latest first. */
  public List<KnowledgeUse> publications() {
    return uses(PUBLICATIONS);
  }

  /**
   * Deletes what was learned at or after a revision from every version, and tells which had any.
   */
  public List<String> forget(long since) {
    List<String> versions =
        handle
            .select("SELECT version, content FROM knowledge_files WHERE path = ?", Learned.FILE)
            .map((row, context) -> Map.entry(row.getString(1), row.getBytes(2)))
            .list()
            .stream()
            .filter(file -> Learned.mayHaveSeen(file.getValue(), since))
            .map(Map.Entry::getKey)
            .toList();
    versions.forEach(
        version ->
            handle.execute(
                "DELETE FROM knowledge_files WHERE version = ? AND path LIKE ?",
                version,
                Learned.FOLDER + "%"));
    return versions;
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
    return Knowledge.stored(
        files(version),
        handle
            .select("SELECT name FROM knowledge WHERE version = ?", version)
            .mapTo(String.class)
            .one());
  }

  private KnowledgeUse add(
      String version, String name, Map<String, byte[]> files, String action, String by) {
    numbering.requireAlone();
    keep(version, name, files);
    handle.execute(
        "INSERT INTO knowledge_uses VALUES (" + Tables.next("knowledge_uses") + ", ?, ?, ?, ?)",
        version,
        Timestamps.now(),
        action,
        by);
    used = latest().orElseThrow();
    return used;
  }

  private void keep(String version, String name, Map<String, byte[]> files) {
    if (handle
        .select("SELECT 1 FROM knowledge WHERE version = ?", version)
        .mapTo(Integer.class)
        .findOne()
        .isEmpty()) {
      numbering.requireAlone();
      handle.execute("INSERT INTO knowledge (version, name) VALUES (?, ?)", version, name);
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
                    row.getLong(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5)))
        .list();
  }

  /** The version that a number or the start of a hash names; for an empty text, the latest. */
  public String resolve(String given) {
    List<KnowledgeUse> history = history();
    if (history.isEmpty()) {
      throw new InputException(
          "no version of the knowledge is stored yet. Store one with \"precedent knowledge save\""
              + " before you edit.");
    }
    String wanted =
        given.isEmpty()
            ? String.valueOf(history.get(history.size() - 1).number())
            : given.strip().toLowerCase(Locale.ROOT);
    List<String> found =
        history.stream()
            .filter(use -> String.valueOf(use.number()).equals(wanted))
            .map(use -> List.of(use.version()))
            .findFirst()
            .orElseGet(
                () ->
                    versions().stream()
                        .filter(hash -> wanted.length() >= 4 && hash.startsWith(wanted))
                        .toList());
    if (found.size() != 1) {
      throw new InputException(
          InputException.Kind.MISSING,
          (found.isEmpty() ? "no version " : "more than one version begins with ")
              + Spelling.quote(given)
              + ". \"precedent knowledge history\" lists them.");
    }
    return found.get(0);
  }
}
