package dev.precedent.store;

import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Single facts about the store, by name. */
public final class SettingTable {
  /** The name of the retention periods. */
  public static final String RETENTION = "retention";

  private final Handle handle;

  SettingTable(Handle handle) {
    this.handle = handle;
  }

  public Optional<String> get(String name) {
    return handle
        .select("SELECT value FROM settings WHERE name = ?", name)
        .mapTo(String.class)
        .findOne();
  }

  public String put(String name, String value) {
    handle.execute(
        "INSERT INTO settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value ="
            + " excluded.value",
        name,
        value);
    return value;
  }

  public boolean remove(String name) {
    return handle.execute("DELETE FROM settings WHERE name = ?", name) > 0;
  }
}
