package dev.precedent.importing;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.StoredCases;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * Readies a store for some knowledge. One that has never held a case is filled from the cases file
 * in the domain's folder.
 */
public final class Seeding {
  private Seeding() {}

  /** Gives the store back, or closes it if the filling fails. */
  public static Store seeded(Store store, Path folder, Knowledge knowledge, boolean beginsHistory) {
    try {
      seed(store, folder, knowledge, beginsHistory);
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** The same, but the store stays open. */
  public static void seed(Store store, Path folder, Knowledge knowledge, boolean beginsHistory) {
    StoredCases.requireSameUnits(store, knowledge.authored());
    List<Path> seeds = DomainFiles.seeds(folder);
    Predicate<Tables> isNew = tables -> tables.cases().revision() == 0;
    if (!seeds.isEmpty() && store.read(isNew::test)) {
      store.write(
          tables -> {
            if (beginsHistory) {
              tables.knowledge().begin(knowledge);
            }
            return isNew.test(tables)
                ? seeds.stream().map(seed -> seed(seed, knowledge.domain(), tables)).toList()
                : List.of();
          });
    }
  }

  private static ImportResult seed(Path file, Domain domain, Tables tables) {
    ImportResult result =
        Importer.run(
            Importer.Target.empty(domain),
            Sheets.open(Source.of(file), ReadOptions.DEFAULT, domain),
            ImportOptions.DEFAULT.withLookalikes(ImportOptions.Lookalikes.ADD),
            tables);
    tables.events().add("case.imported", "", "", "", result.counts());
    return result;
  }
}
