package dev.precedent.importing;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Entry;
import dev.precedent.formats.Faults;
import dev.precedent.formats.RefusedRows;
import dev.precedent.formats.Remarks;
import dev.precedent.formats.Sheet;
import dev.precedent.inference.Bulk;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.similarity.Criterion;
import dev.precedent.store.CaseChanges;
import dev.precedent.store.CaseTable;
import dev.precedent.store.Fingerprints;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import dev.precedent.support.DigestTable;
import dev.precedent.support.DigestTable.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;

/** Turns one file's rows into the changes of one revision. */
final class Importer {
  private final Domain domain;
  private final Sheet sheet;
  private final ImportOptions options;
  private final CaseReader reader;
  private final CaseTable cases;
  private final Fingerprints stored;
  private final Set<String> spent;
  private final CaseUpdater reviser;

  /** The attributes that this import has added to the vocabulary, each with the value unknown. */
  private final Map<String, Value> fresh = new HashMap<>();

  private final CaseChanges revision;
  private final Faults faults;
  private final Map<Long, List<String>> refused = new HashMap<>();

  private final DigestTable rowOfId = new DigestTable();

  /** How many rows have repeated each content. */
  private final DigestTable repeats = new DigestTable();

  private final UnnamedRows unnamed;
  private final Remarks suspects = new Remarks();
  private long lastNumber;
  private long added;
  private long updated;
  private long unchanged;
  private long unsolved;
  private long rows;
  private boolean constrained;

  /**
   * Who imports, and into what.
   *
   * @param before the vocabulary before it was extended for this file
   * @param tracing gives a changed case its provenance, from the case before and after
   */
  record Target(Domain domain, Vocabulary before, String by, BinaryOperator<Case> tracing) {
    /** A domain that has no case yet. */
    static Target empty(Domain domain) {
      return new Target(domain, domain.vocabulary(), "", (before, after) -> after);
    }
  }

  private Importer(
      Target target, Sheet sheet, ImportOptions options, Tables tables, CaseChanges revision) {
    this.domain = target.domain;
    this.sheet = sheet;
    this.options = options;
    this.revision = revision;
    reader = new CaseReader(sheet, domain.vocabulary(), domain.files(), options.read());
    unnamed = new UnnamedRows(reader, sheet.name());
    cases = tables.cases();
    stored = cases.fingerprints();
    spent = cases.spentIds();
    faults = new Faults(sheet.name());
    reviser =
        new CaseUpdater(
            tables, revision, domain.vocabulary(), reader, options.overwrite(), target.tracing);
    domain.vocabulary().names().stream()
        .filter(name -> !target.before.names().contains(name))
        .forEach(name -> fresh.put(name, Value.UNKNOWN));
  }

  /** Imports within the caller's transaction. */
  static ImportResult run(Target target, Sheet sheet, ImportOptions options, Tables tables) {
    try (Revision revision = tables.revise(target.by)) {
      return run(target, sheet, options, tables, revision);
    }
  }

  /** Only reads the tables, and puts the changes elsewhere. */
  static ImportResult run(
      Target target, Sheet sheet, ImportOptions options, Tables tables, CaseChanges changes) {
    return new Importer(target, sheet, options, tables, changes).run();
  }

  private ImportResult run() {
    reader.cases(this::take);
    // Only now is it known which ids the file leaves free, and which stored rows it lacks.
    unnamed.dropIf(this::isRepeat);
    Map<Integer, LikelyRevisions.Match> likely =
        unnamed.count() == 0 || options.lookalikes() == ImportOptions.Lookalikes.ADD
            ? Map.of()
            : new LikelyRevisions(reader.present(), cases)
                .among(
                    unnamed,
                    each ->
                        rowOf(each.id()) > 0
                            || stored.heldAny(
                                each.id(), print -> repeats.get(Digest.of(print)) > 0));
    unnamed.forEach((entry, place) -> addUnnamed(entry, Optional.ofNullable(likely.get(place))));
    if (!faults.isEmpty()) {
      faults.advise(Remedy.Action.SKIP_BAD_ROWS);
    }
    faults.throwIfAny("Nothing was imported.");
    return new ImportResult(
        added,
        updated,
        unchanged,
        notes(),
        List.copyOf(reviser.changes),
        List.copyOf(reviser.conflicts),
        refused.size(),
        refused.isEmpty() ? "" : RefusedRows.of(sheet, refused),
        faults.remedies());
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>(reader.remarks());
    notes.addAll(suspects.lines());
    if (reviser.kept > 0) {
      notes.add(
          "Edits and retirements that the file does not have are kept, in "
              + Spelling.count(reviser.kept, "case")
              + ".");
    }
    if (unsolved > 0) {
      notes.add(
          "Stored without a solution, and not cited until given one: "
              + Spelling.count(unsolved, "case")
              + ".");
    }
    if (added > 0 && !reader.absent().isEmpty()) {
      notes.add(
          "The file has no column for "
              + Spelling.list(reader.absent())
              + ", which is stored as unknown"
              + (constrained ? ", or as any where a constraint reads it." : "."));
    }

    return List.copyOf(notes);
  }

  private void take(Entry entry) {
    options.progress().report("Importing", ++rows, -1);
    if (!entry.faults().isEmpty()) {
      entry.faults().forEach(fault -> refuse(entry, fault));
      faults.advise(
          entry.remedies().stream()
              .filter(each -> !options.extend() || each.action() != Remedy.Action.EXTEND)
              .toList());
    } else if (entry.staleBasis() && !stored.has(entry.value().id())) {
      refuse(
          entry,
          "row "
              + entry.row()
              + ": its solution has changed since the export, and its provenance tells what the"
              + " rules did to the old one. Empty that cell, and give the solution as it is before"
              + " the rules act; or import the row as it was, and edit its case.");
    } else if (!entry.value().id().isEmpty()) {
      addNamed(entry);
    } else if (reader.hasIds() || !stored.isEmpty()) {
      unnamed.add(entry);
    } else {
      addUnnamed(entry, Optional.empty());
    }
  }

  private void addNamed(Entry entry) {
    String id = entry.value().id();
    long earlier = rowOf(id);
    if (earlier > 0) {
      refuse(
          entry,
          "row %d repeats the id %s of row %d."
              .formatted(entry.row(), Spelling.quote(id), earlier));
      faults.advise(Remedy.Action.REPEATED_IDS);
      return;
    }
    rowOfId.add(Digest.of(id), entry.row());
    if (!stored.has(id)) {
      write(entry, id, revision::add);
      added++;
      return;
    }
    long print = Fingerprints.of(entry.value());
    if (options.update() && !stored.holdsOnly(id, print)) {
      update(entry, id);
    } else if (stored.held(id, print) || reviser.isUnchanged(id, entry)) {
      repeats.increment(Digest.of(print));
      unchanged++;
    } else {
      refuse(
          entry,
          "row %d: case %s is stored with other values."
              .formatted(entry.row(), Spelling.quote(id)));
      faults.advise(Remedy.Action.UPDATE);
    }
  }

  /** The row that has an id, or 0. */
  private long rowOf(String id) {
    return rowOfId.get(Digest.of(id));
  }

  private void update(Entry entry, String id) {
    try {
      Optional<Case> next = reviser.revise(id, entry);
      if (next.isPresent()) {
        write(new Entry(entry.row(), next.get()), id, revision::put);
        updated++;
      } else {
        repeats.increment(Digest.of(Fingerprints.of(entry.value())));
        unchanged++;
      }
    } catch (InputException e) {
      refuse(
          entry, "row %d, case %s: %s".formatted(entry.row(), Spelling.quote(id), e.getMessage()));
    }
  }

  /**
   * The nth row with some content is new if fewer than n cases ever held it. Any other is counted
   * here.
   */
  private boolean isRepeat(long print) {
    long holders = stored.holders(print);
    boolean repeat = holders > 0 && repeats.increment(Digest.of(print)) <= holders;
    unchanged += repeat ? 1 : 0;
    return repeat;
  }

  private void addUnnamed(Entry entry, Optional<LikelyRevisions.Match> likely) {
    if (likely.isPresent() && options.lookalikes() == ImportOptions.Lookalikes.REVISE) {
      update(entry, likely.get().stored().id());
    } else if (!fresh.isEmpty()
        && stored.holders(Fingerprints.of(domain.vocabulary().edit(entry.value(), fresh))) > 0) {
      refuse(entry, "row " + entry.row() + " is stored already, but for the new columns.");
      faults.advise(Remedy.Action.ADD_COLUMN);
    } else if (likely.isPresent()) {
      Case old = likely.get().stored();
      refuse(
          entry,
          "row %d looks like a revision of case %s: it differs only in %s."
              .formatted(
                  entry.row(),
                  old.id(),
                  likely.get().differing().isEmpty()
                      ? "its explanation"
                      : Spelling.list(
                          likely.get().differing().stream()
                              .map(
                                  name ->
                                      name
                                          + " ("
                                          + Texts.value(old.get(name))
                                          + " → "
                                          + Texts.value(entry.value().get(name))
                                          + ")")
                              .toList())));
      faults.advise(Remedy.Action.LOOKALIKES);
    } else {
      String id;
      do {
        id = Case.numbered(++lastNumber);
      } while (stored.has(id) || rowOf(id) > 0 || spent.contains(id));
      write(entry, id, revision::add);
      added++;
    }
  }

  private void refuse(Entry entry, String fault) {
    if (options.skipBadRows()) {
      refused.computeIfAbsent(entry.row(), any -> new ArrayList<>(1)).add(fault);
    } else {
      faults.add(fault);
    }
  }

  private void write(Entry entry, String id, BiConsumer<Case, Origin> writer) {
    Case value = entry.value().withId(id);
    constrained |= value.isConstrained();
    unsolved += value.solution().isEmpty() ? 1 : 0;
    for (Criterion criterion : domain.similarity().criteria()) {
      checkRange(criterion.attribute(), value.problem(), entry.row());
    }
    for (Attribute attribute : domain.vocabulary().solution()) {
      checkRange(attribute, value.solution(), entry.row());
    }
    if (faults.isEmpty()) {
      writer.accept(value, new Origin("import", sheet.name() + " row " + entry.row(), null));
    }
  }

  private void checkRange(Attribute attribute, Values values, long row) {
    Value value = values.get(attribute.name());
    if (!attribute.isOutOfRange(value)) {
      return;
    } else if (Bulk.isFarOutside((Type.Ordered) attribute.type(), value)) {
      suspects.cell(
          attribute.column(),
          "far outside " + attribute.describeValues() + ", stored as written but perhaps a typo",
          row,
          value.toString());
    } else {
      suspects.cell(
          attribute.column(),
          "outside the range of " + attribute.describeValues() + ", which stays as declared",
          row,
          value.toString());
    }
  }
}
