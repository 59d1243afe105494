package dev.precedent.hosting;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.file.PathUtils;

/**
 * The domains that were begun in the workbench beside one that is served. Its store lists them, so
 * that every node serves them, after a restart too.
 *
 * @param folder that of the served domain
 * @param url that of its store, unless that is in the folder
 */
public record BegunDomains(Path folder, Optional<String> url, Store store) {
  private static final String SETTING = "begun domains";

  public List<String> names() {
    return store.read(BegunDomains::names);
  }

  /** Where one of that name lies. */
  public Path folderOf(String name) {
    return folder.toAbsolutePath().normalize().resolveSibling(name);
  }

  /** The URL of its store; empty if that is in its folder. */
  public Optional<String> urlOf(String name) {
    return DomainFiles.urlBeside(url, folderOf(name), name);
  }

  /** Puts one on the list, or takes it off. */
  public void list(String name, boolean served, String by) {
    store.write(
        tables -> {
          Set<String> names = new TreeSet<>(names(tables));
          if (served ? names.add(name) : names.remove(name)) {
            tables.events().add(served ? "domain.begun" : "domain.unlisted", by, "", name, "");
          }
          return tables.settings().put(SETTING, Json.write(names));
        });
  }

  /**
   * Whether this node has one's folder. In a shared database, a node that lacks it gets it from the
   * published version.
   */
  public boolean provide(String name) {
    Path own = folderOf(name);
    if (!Files.exists(own.resolve(Domain.FILE)) && urlOf(name).isPresent()) {
      try (Store other = DomainFiles.store(own, name, urlOf(name))) {
        Map<String, byte[]> files =
            other.read(
                tables ->
                    tables
                        .knowledge()
                        .published()
                        .map(use -> tables.knowledge().files(use.version()))
                        .orElse(Map.of()));
        // The folder counts as a domain's once it has that file.
        DomainFiles.restore(
            own,
            files.keySet().stream().sorted(Comparator.comparing(Domain.FILE::equals)).toList(),
            files);
      }
    }
    return Files.exists(own.resolve(Domain.FILE));
  }

  /** Deletes the folder of one that was just made, and could not be listed. */
  public void discard(String name) {
    try {
      PathUtils.deleteDirectory(folderOf(name));
    } catch (IOException e) {
      throw InputException.of(folderOf(name), e);
    }
  }

  private static List<String> names(Tables tables) {
    return List.of(Json.read(tables.settings().get(SETTING).orElse("[]"), String[].class));
  }
}
