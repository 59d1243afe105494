package dev.precedent.hosting;

import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** Copies a domain's whole store to another, and back. */
public record Backups(Store store, String name) {
  /**
   * Copies into an empty store, at a JDBC URL or in a new file, and gives each table's rows. The
   * file is whole or absent.
   */
  public Map<String, Long> copyTo(String target) {
    if (isUrl(target)) {
      try (Store other = open(target)) {
        return store.copyTo(other);
      }
    }
    if (Files.exists(Path.of(target))) {
      throw new InputException(target + " exists, and was left as it is. Choose a new file.");
    }
    Path partial = Path.of(target + ".partial");
    try {
      discard(partial);
      Map<String, Long> rows;
      try (Store other = open(partial.toString())) {
        rows = store.copyTo(other);
      }
      if (Files.exists(Path.of(partial + "-wal"))) {
        throw new StoreException(
            target + ": the copy could not be finished. Is the disk full?", null);
      }
      Files.move(partial, Path.of(target));
      return rows;
    } catch (IOException e) {
      throw InputException.of(target, e);
    } finally {
      discard(partial);
    }
  }

  /**
   * Fills this store from such a copy. It must be empty, unless a file is named to which it is
   * first backed up.
   */
  public Map<String, Long> copyFrom(String source, Optional<Path> aside) {
    if (!isUrl(source) && !Files.isRegularFile(Path.of(source))) {
      throw new InputException(source + ": no such file.");
    }
    try (Store other = open(source)) {
      if (other.read(
          tables -> tables.knowledge().versions().isEmpty() && tables.cases().revision() == 0)) {
        throw new InputException(
            other.name() + " holds nothing of the domain " + Spelling.quote(name) + ".");
      }
      if (aside.isEmpty()) {
        return other.copyTo(store);
      }
      long backedUp = store.read(tables -> tables.events().latest());
      copyTo(aside.get().toString());
      return other.replace(store, backedUp);
    }
  }

  private Store open(String place) {
    return isUrl(place) ? Store.at(place, name) : Store.at(Path.of(place)).claimedBy(name);
  }

  private static void discard(Path file) {
    Store.filesOf(file).forEach(each -> FileUtils.deleteQuietly(each.toFile()));
  }

  /**
   * Also one that lacks "jdbc:", which must not be taken for a file's name: it may hold a password.
   */
  private static boolean isUrl(String place) {
    return place.startsWith("jdbc:") || place.contains("://");
  }
}
