package dev.precedent.importing;

import static java.util.stream.Collectors.joining;

import dev.precedent.ImportResult;
import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Entry;
import dev.precedent.model.Case;
import dev.precedent.model.Provenance;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.regions.CaseAdmission;
import dev.precedent.store.CaseChanges;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Applies to stored cases what their rows have changed, and nothing else. */
final class CaseUpdater {
  private static final int LISTED = 1_000;

  final List<String> changes = new ArrayList<>();
  final List<ImportResult.Conflict> conflicts = new ArrayList<>();

  /** How many cases keep an edit or a retirement that their rows do not have. */
  long kept;

  private final Tables tables;
  private final CaseChanges revision;
  private final Vocabulary vocabulary;
  private final CaseReader reader;
  private final boolean overwrite;
  private final BinaryOperator<Case> tracing;
  private final List<ThreeWayMerge.Part> parts;

  /**
   * For one file.
   *
   * @param tracing gives a changed case its provenance, from the case before and after
   */
  CaseUpdater(
      Tables tables,
      CaseChanges revision,
      Vocabulary vocabulary,
      CaseReader reader,
      boolean overwrite,
      BinaryOperator<Case> tracing) {
    this.tables = tables;
    this.revision = revision;
    this.vocabulary = vocabulary;
    this.reader = reader;
    this.overwrite = overwrite;
    this.tracing = tracing;
    parts = ThreeWayMerge.parts(vocabulary);
  }

  /** Whether a row says nothing that the last file did not. */
  boolean isUnchanged(String id, Entry entry) {
    Case base = base(tables.cases().history(id));
    Case file = reader.over(base, entry);
    return parts.stream().noneMatch(part -> part.differs(file, base));
  }

  /**
   * The next state of a case; empty if it stays as it is.
   *
   * @throws InputException if the changes do not go together
   */
  Optional<Case> revise(String id, Entry entry) {
    List<CaseState> history = tables.cases().history(id);
    CaseState last = history.get(history.size() - 1);
    Case stored = last.closed() == null ? last.value() : today(last.value(), last.revision());
    // A row that has the stored case's provenance was exported with the solution as it now is.
    boolean exported =
        !stored.provenance().equals(Provenance.NONE)
            && entry.value().provenance().equals(stored.provenance());
    Case given = base(history);
    Case base = exported ? given.with(given.problem(), stored.solution()) : given;
    Case file = reader.over(base, entry);
    ThreeWayMerge merge =
        ThreeWayMerge.of(
            parts, base, stored, file, part -> isEditedAway(history, part, file), overwrite);
    boolean changed = parts.stream().anyMatch(part -> part.differs(file, base));
    boolean revised = parts.stream().anyMatch(part -> part.differs(merge.merged(), stored));
    if (last.closed() != null
        && (revised || !merge.conflicts().isEmpty())
        && !overwrite
        && !tables.batches().isMaintenance(last.closed())) {
      conflicts.add(
          conflict(
              entry, id, "", last.closedBy(), "the row has changed, but the case was retired"));
      return Optional.empty();
    }
    for (ThreeWayMerge.Part part : merge.conflicts()) {
      conflicts.add(
          conflict(
              entry,
              id,
              part.name(),
              history.get(lastChange(history, part)).by(),
              "%s was %s and is now %s in the file, but was changed to %s"
                  .formatted(part.name(), part.show(base), part.show(file), part.show(stored))));
    }
    Case next = CaseAdmission.admit(merge.merged(), vocabulary);
    boolean apart = parts.stream().anyMatch(part -> part.differs(next, merge.base()));
    kept += merge.conflicts().isEmpty() && (apart || (last.closed() != null && !revised)) ? 1 : 0;
    if (changed) {
      revision.noteRow(id, apart || !revised ? Optional.of(merge.base()) : Optional.empty());
    }
    if (!revised) {
      return Optional.empty();
    } else if (changes.size() < LISTED) {
      changes.add(
          parts.stream()
              .filter(part -> part.differs(next, stored))
              .map(part -> part.name() + " " + part.show(stored) + " → " + part.show(next))
              .collect(
                  joining(
                      "; ",
                      "row "
                          + entry.row()
                          + ", case "
                          + id
                          + (last.closed() == null ? ": " : ", brought back: "),
                      "")));
    }
    return Optional.of(tracing.apply(stored, next));
  }

  /** The row as a file last gave it or, for a case that none gave, its first state. */
  private Case base(List<CaseState> history) {
    CaseState imported =
        history.stream()
            .filter(each -> each.origin().action().equals("import"))
            .reduce((earlier, later) -> later)
            .orElse(history.get(0));
    Case row = tables.importedRows().find(imported.value().id()).orElse(imported.value());
    return today(row, row.revision());
  }

  private Case today(Case state, long revision) {
    Case renamed = tables.batches().translate(state, revision);
    return vocabulary.fitting(renamed).orElse(renamed);
  }

  /** The place of the state in which a part last changed; 0 if it never has. */
  private static int lastChange(List<CaseState> history, ThreeWayMerge.Part part) {
    return IntStream.range(1, history.size())
        .filter(i -> part.differs(history.get(i).value(), history.get(i - 1).value()))
        .max()
        .orElse(0);
  }

  /** An older sheet may follow an export that had the edit. */
  private static boolean isEditedAway(List<CaseState> history, ThreeWayMerge.Part part, Case file) {
    int change = lastChange(history, part);
    return !history.get(change).origin().action().equals("import")
        && history.subList(0, change).stream().anyMatch(each -> !part.differs(each.value(), file));
  }

  private static ImportResult.Conflict conflict(
      Entry entry, String id, String attribute, String by, String what) {
    return new ImportResult.Conflict(
        entry.row(),
        id,
        attribute,
        by,
        "row %d, case %s: %s%s.".formatted(entry.row(), id, what, by.isEmpty() ? "" : " by " + by));
  }
}
