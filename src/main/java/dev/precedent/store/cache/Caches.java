package dev.precedent.store.cache;

import dev.precedent.model.StoreException;
import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is kept beside a store to save time, each kind in a folder of its own.
 *
 * @param root empty if nothing is kept
 * @param usable whether this process may keep anything there; it must clear them in any case
 */
public record Caches(Optional<Path> root, boolean usable) {
  private static final String INDEX = "index";
  private static final String GRAPHS = "graphs";
  private static final String RULES = "rules";
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  public Optional<CacheFolder> index() {
    return part(INDEX);
  }

  public Optional<CacheFolder> graphs() {
    return part(GRAPHS);
  }

  public Optional<CacheFolder> rules() {
    return part(RULES);
  }

  public boolean hasIndex() {
    return index().filter(CacheFolder::exists).isPresent();
  }

  /** Deletes all that is kept, or says that it could not. */
  public void clear() {
    for (Path all : root.filter(Files::isDirectory).stream().toList()) {
      for (String name : List.of(INDEX, GRAPHS, RULES)) {
        CacheFolder folder = new CacheFolder(all.resolve(name));
        try {
          if (!Files.notExists(folder.path())
              && !folder.change(PATIENCE, () -> folder.keepOnly(Set.of()))) {
            throw new IOException("another process has been writing there for five minutes");
          }
        } catch (IOException e) {
          throw new StoreException(
              "the store is changed, but %s may still have copies of its earlier cases (%s). Delete that folder, which loses nothing."
                  .formatted(all, e.getMessage()),
              e);
        }
      }
    }
  }

  private Optional<CacheFolder> part(String name) {
    return usable ? root.map(all -> new CacheFolder(all.resolve(name))) : Optional.empty();
  }
}
