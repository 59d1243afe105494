package dev.precedent.importing;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.inference.Extension;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.LearnedRenamer;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Provenances;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Imports a file in one transaction, with what that adds to the vocabulary. */
public final class ImportTransaction {
  private final Workspace workspace;
  private final ImportOptions options;
  private final Domain domain;
  private final Sheet sheet;

  public ImportTransaction(Workspace workspace, Source source, ImportOptions options) {
    this.workspace = workspace;
    this.options = options;
    domain = workspace.edition().knowledge().authored();
    sheet = Sheets.open(source, options.read(), domain);
  }

  public ImportResult preview() {
    return workspace.store().rehearse(tables -> run(tables, false));
  }

  /** The request is what an idempotency key is held against. */
  public ImportResult store(List<?> request) {
    return workspace.once(
        request,
        ImportResult.class,
        idempotency ->
            workspace.writeWithFolder(
                tables -> {
                  ImportResult result = run(tables, true);
                  tables.knowledge().begin(workspace.general().knowledge());
                  workspace.record(tables, "case.imported", "", result.counts());
                  idempotency.keep(tables, result.withoutValues());
                  return result;
                }));
  }

  private ImportResult run(Tables tables, boolean writes) {
    if (!options.extend()) {
      return run(workspace.general().knowledge(), tables);
    }
    // Read and written under the store's lock, so that two imports cannot undo each other's
    // additions.
    Knowledge current = Knowledge.read(workspace.folder());
    Extension extension = Extension.of(current, sheet, options.read());
    boolean extended = !extension.notes().isEmpty();
    Knowledge next = extended ? LearnedRenamer.extended(current, extension.yaml()) : current;
    ImportResult result = run(next, tables);
    if (writes && extended) {
      workspace.rewrite(tables, next, Map.of());
    } else if (writes) {
      workspace.adopt(current);
    }
    return result.noting(
        Stream.concat(
                extension.notes().stream(),
                extended ? next.policy().renewal().stream() : Stream.empty())
            .toList());
  }

  private ImportResult run(Knowledge knowledge, Tables tables) {
    return Importer.run(
        new Importer.Target(
            knowledge.authored(),
            domain.vocabulary(),
            workspace.caller().name(),
            (before, after) -> Provenances.edited(workspace, knowledge, tables, before, after)),
        sheet,
        options,
        tables);
  }
}
