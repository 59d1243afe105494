package dev.precedent;

import dev.precedent.formats.Columns;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Opens a domain's store, and writes its {@code domain.yaml}. */
final class DomainFiles {
  /** The environment variable that holds a JDBC URL. */
  static final String DATABASE = "PRECEDENT_DB";

  private static final List<String> SEEDS = List.of("cases.csv", "cases.jsonl");

  private DomainFiles() {}

  static Optional<String> configuredUrl() {
    return Optional.ofNullable(System.getenv(DATABASE)).filter(url -> !url.isBlank());
  }

  static Store store(Path folder, Domain domain, Optional<String> url) {
    return url.map(given -> Store.at(given, domain.name()))
        .orElseGet(() -> Store.at(folder.resolve(Store.FILE)));
  }

  /** Fills a store that has never held a case from the folder's own; closes it if that fails. */
  static Store seeded(Store store, Path folder, Domain domain) {
    List<Path> seeds = SEEDS.stream().map(folder::resolve).filter(Files::exists).toList();
    Predicate<Tables> isNew = tables -> tables.cases().revision() == 0;
    try {
      if (!seeds.isEmpty() && store.read(isNew::test)) {
        store.write(
            tables ->
                isNew.test(tables)
                    ? seeds.stream().map(seed -> seed(seed, domain, tables)).toList()
                    : List.of());
      }
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** Replaces the file in one step, so that no reader sees half of it. */
  static void write(Path folder, byte[] yaml) {
    Path file = folder.resolve(Domain.FILE);
    try {
      Path partial =
          Files.write(
              folder.resolve("." + Domain.FILE + ".new"),
              yaml,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              StandardOpenOption.WRITE,
              StandardOpenOption.SYNC);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }

  private static ImportResult seed(Path file, Domain domain, Tables tables) {
    return Importer.run(
        domain,
        Sheets.open(Source.of(file), ReadOptions.DEFAULT, Columns.expected(domain)),
        ImportOptions.DEFAULT,
        tables);
  }
}
