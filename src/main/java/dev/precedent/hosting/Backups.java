package dev.precedent.hosting;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Copies a domain's whole store to another, and back. */
public record Backups(Store store, String name) {

  /**
   * Copies the whole store into an empty one, at a JDBC URL or in a file; and gives each table's
   * rows.
   */
  public Map<String, Long> copyTo(String target) {
    if (!isUrl(target) && Files.exists(Path.of(target))) {
      throw new InputException(target + " exists, and was left as it is. Choose a new file.");
    }
    try (Store other = other(target)) {
      return store.copyTo(other);
    }
  }

  /** Fills this store, which must be empty, from such a copy. */
  public Map<String, Long> copyFrom(String source) {
    if (!isUrl(source) && !Files.isRegularFile(Path.of(source))) {
      throw new InputException(source + ": no such file.");
    }
    try (Store other = other(source)) {
      if (other.read(
          tables -> tables.knowledge().versions().isEmpty() && tables.cases().revision() == 0)) {
        throw new InputException(
            other.name() + " holds nothing of the domain " + Spelling.quote(name) + ".");
      }
      return other.copyTo(store);
    }
  }

  private Store other(String place) {
    return isUrl(place) ? Store.at(place, name) : Store.at(Path.of(place)).claimedBy(name);
  }

  /**
   * Also one that lacks "jdbc:", which must not be taken for a file's name: it may hold a password.
   */
  private static boolean isUrl(String place) {
    return place.startsWith("jdbc:") || place.contains("://");
  }
}
