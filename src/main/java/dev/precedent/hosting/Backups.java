package dev.precedent.hosting;

import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import dev.precedent.model.history.Restoration;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** Copies a domain's whole store to another, and back. */
public record Backups(Store store, String name) {
  private static final String REPLACED = "replaced-";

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

  /** Fills this store, which must be empty, from such a copy. */
  public Map<String, Long> copyFrom(String source) {
    return withCopy(source, other -> other.copyTo(store));
  }

  /** The same in place of all that it holds, which is first backed up into the domain's folder. */
  public Restoration replaceFrom(String source, Path folder) {
    Path aside =
        folder.resolve(
            REPLACED
                + Instant.now().truncatedTo(ChronoUnit.MILLIS).toString().replace(":", "")
                + ".db");
    return withCopy(
        source,
        other -> {
          long backedUp = store.read(tables -> tables.events().latest());
          copyTo(aside.toString());
          Set<List<Object>> undone = store.read(Backups::erasures);
          undone.removeAll(other.read(Backups::erasures));
          return new Restoration(other.replace(store, backedUp), aside.toString(), undone.size());
        });
  }

  /** The names of those backups. */
  static List<String> replacedIn(Path folder) {
    return Files.isDirectory(folder)
        ? FileUtils.listFiles(folder.toFile(), new String[] {"db"}, false).stream()
            .map(File::getName)
            .filter(each -> each.startsWith(REPLACED))
            .sorted()
            .toList()
        : List.of();
  }

  private static Set<List<Object>> erasures(Tables tables) {
    return tables.events().after(0, Integer.MAX_VALUE - 1, List.of("case.erased")).items().stream()
        .map(event -> List.<Object>of(event.id(), event.at()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private <T> T withCopy(String source, Function<Store, T> work) {
    if (!isUrl(source) && !Files.isRegularFile(Path.of(source))) {
      throw new InputException(source + ": no such file.");
    }
    try (Store other = open(source)) {
      if (other.read(
          tables -> tables.knowledge().versions().isEmpty() && tables.cases().revision() == 0)) {
        throw new InputException(
            other.name() + " holds nothing of the domain " + Spelling.quote(name) + ".");
      }
      return work.apply(other);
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
