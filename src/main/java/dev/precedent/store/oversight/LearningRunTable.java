package dev.precedent.store.oversight;

import dev.precedent.store.Tables;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The learning runs of this domain, and those that others have shared. */
public final class LearningRunTable {
  private final Handle handle;

  public LearningRunTable(Handle handle) {
    this.handle = handle;
  }

  /** False if one of that id is there already. */
  public boolean add(String id, String body) {
    return handle.execute(
            "INSERT INTO learning_runs SELECT "
                + Tables.next("learning_runs")
                + ", ?, ? WHERE NOT EXISTS (SELECT 1 FROM learning_runs WHERE id = ?)",
            id,
            body,
            id)
        > 0;
  }

  /** The JSON of each, oldest first. */
  public List<String> all() {
    return handle
        .select("SELECT body FROM learning_runs ORDER BY number")
        .mapTo(String.class)
        .list();
  }
}
