package dev.precedent.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Makes a change to a domain's files a part of a transaction. Before they are written, a file in
 * the folder notes what they held, and the transaction notes that file. Whoever finds it later can
 * tell from the store whether to keep the change or to take it back.
 *
 * @param token what the transaction noted
 * @param before by path, what each file held; a file that did not exist is left out
 * @param after the same for what is written
 */
public record Journal(String token, Map<String, byte[]> before, Map<String, byte[]> after) {
  private static final String FILE = ".journal";

  /**
   * Turns some files into others, within a transaction. Call {@link #settle} once that has ended.
   */
  static void write(
      Path folder, Tables tables, Map<String, byte[]> before, Map<String, byte[]> after) {

    settle(folder, tables);
    List<String> paths = KnowledgeFiles.differing(before, after);
    UnaryOperator<Map<String, byte[]>> changed =
        files ->
            paths.stream()
                .filter(files::containsKey)
                .collect(Collectors.toMap(path -> path, files::get));
    Journal journal =
        new Journal(UUID.randomUUID().toString(), changed.apply(before), changed.apply(after));
    DomainFiles.replace(folder.resolve(FILE), Json.write(journal).getBytes(UTF_8));
    tables.edits().noteFolderWrite(journal.token);
    DomainFiles.restore(folder, paths, after);
  }

  /** Ends a change that was cut short, before the folder is read. */
  public static void recover(Path folder, Optional<String> url) {
    if (Files.exists(folder.resolve(FILE))) {
      try (Store store = DomainFiles.store(folder, DomainFiles.nameIn(folder), url)) {
        settle(folder, store);
      }
    }
  }

  /** Waits for a change that is under way, and tells whether it had to take one back. */
  static boolean settle(Path folder, Store store) {
    return Files.exists(folder.resolve(FILE)) && store.write(tables -> settle(folder, tables));
  }

  /** A file that someone has edited since stays as it is. */
  private static boolean settle(Path folder, Tables tables) {
    Path file = folder.resolve(FILE);
    if (!Files.exists(file)) {
      return false;
    }
    Journal journal = Json.read(new String(KnowledgeFiles.bytes(file), UTF_8), Journal.class);
    boolean lost = !tables.edits().hasFolderWrite(journal.token);
    if (lost) {
      Map<String, byte[]> present = KnowledgeFiles.withScenarios(folder);
      DomainFiles.restore(
          folder,
          journal.paths().stream()
              .filter(path -> Arrays.equals(present.get(path), journal.after.get(path)))
              .toList(),
          journal.before);
    }
    try {
      Files.delete(file);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
    return lost;
  }

  private List<String> paths() {
    return KnowledgeFiles.differing(before, after);
  }
}
