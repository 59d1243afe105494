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
import dev.precedent.model.InputException;
import dev.precedent.store.CaseChanges;
import dev.precedent.store.StagedRevision;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Provenances;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Imports all of a file or nothing, with what that adds to the vocabulary. */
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
    Plan plan = plan();
    return workspace.store().scan(tables -> run(plan, tables, CaseChanges.DISCARDED));
  }

  /** The request is what an idempotency key is held against. */
  public ImportResult store(List<?> request) {
    return workspace.once(request, ImportResult.class, this::store);
  }

  /**
   * The knowledge that the rows are read with.
   *
   * @param current that of the workspace's home, if it is to be extended
   * @param notes what is added to it
   */
  private record Plan(Knowledge current, Knowledge next, List<String> notes) {}

  private ImportResult store(Idempotency idempotency) {
    try (StagedRevision revision = workspace.store().stage(workspace.caller().name())) {
      // Only now, so that two imports cannot undo each other's additions.
      Plan plan = plan();
      ImportResult result = workspace.store().read(tables -> run(plan, tables, revision));
      revision.complete();
      options.progress().report("Storing", 0, -1);
      return workspace.writeWithKnowledge(
          tables -> {
            revision.show(tables);
            if (options.extend()) {
              extend(plan, tables);
            }
            tables.knowledge().begin(workspace.general().knowledge());
            workspace.record(tables, "case.imported", "", result.counts());
            idempotency.keep(tables, result.withoutValues());
            return result;
          });
    }
  }

  private Plan plan() {
    if (!options.extend()) {
      return new Plan(workspace.general().knowledge(), workspace.general().knowledge(), List.of());
    }
    Knowledge current = workspace.store().read(workspace.home()::read);
    Extension extension = Extension.of(current, sheet, options.read(), any -> true);
    if (extension.notes().isEmpty()) {
      return new Plan(current, current, List.of());
    }
    Knowledge next = LearnedRenamer.extended(current, extension.yaml());
    return new Plan(
        current,
        next,
        Stream.concat(extension.notes().stream(), next.policy().renewal().stream()).toList());
  }

  private void extend(Plan plan, Tables tables) {
    Knowledge now = workspace.home().read(tables);
    if (plan.notes.isEmpty()) {
      if (workspace.hasFolder()) {
        workspace.adopt(now);
      }
    } else if (now.version().equals(plan.current.version())) {
      workspace.rewrite(tables, plan.next, Map.of());
    } else {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "the knowledge changed during the import, so nothing was imported. Run it again.");
    }
  }

  private ImportResult run(Plan plan, Tables tables, CaseChanges changes) {
    Importer.Target target =
        new Importer.Target(
            plan.next.authored(),
            domain.vocabulary(),
            workspace.caller().name(),
            (before, after) -> Provenances.edited(workspace, plan.next, tables, before, after));
    return Importer.run(target, sheet, options, tables, changes).noting(plan.notes);
  }
}
