package dev.precedent;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Entry;
import dev.precedent.formats.Faults;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Origin;
import dev.precedent.model.Spelling;
import dev.precedent.model.Value;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Criterion;
import dev.precedent.store.CaseTable;
import dev.precedent.store.Fingerprints;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Writes one file's cases as one revision. The caller's transaction makes it all or nothing. */
final class Importer {
  private final Domain domain;
  private final Sheet sheet;
  private final ImportOptions options;
  private final CaseReader reader;
  private final CaseTable cases;
  private final Fingerprints stored;
  private final Set<String> spent;

  /** The attributes that this import has added to the vocabulary, each with the value unknown. */
  private final Map<String, Value> fresh = new HashMap<>();

  private final Revision revision;
  private final Faults faults;
  private final Set<String> advice = new LinkedHashSet<>();
  private final Map<String, Long> rowOfId = new HashMap<>();
  private final Map<Long, Integer> repeats = new HashMap<>();
  private final List<Entry> unnamed = new ArrayList<>();
  private final Set<String> outOfRange = new LinkedHashSet<>();
  private long lastNumber;
  private long added;
  private long updated;
  private long unchanged;
  private long unsolved;
  private long rows;
  private boolean constrained;

  private Importer(
      Domain domain, Sheet sheet, ImportOptions options, Tables tables, Revision revision) {
    this.domain = domain;
    this.sheet = sheet;
    this.options = options;
    this.revision = revision;
    reader = new CaseReader(sheet, domain.vocabulary(), domain.files(), options.read());
    cases = tables.cases();
    stored = cases.fingerprints();
    spent = cases.spentIds();
    faults = new Faults(sheet.name());
  }

  static ImportResult run(Domain domain, Sheet sheet, ImportOptions options, Tables tables) {
    return run(domain, domain, sheet, options, tables);
  }

  /** Imports into a domain that was extended for this file. */
  static ImportResult run(
      Domain before, Domain domain, Sheet sheet, ImportOptions options, Tables tables) {
    try (Revision revision = tables.revise()) {
      return new Importer(domain, sheet, options, tables, revision).run(before.vocabulary());
    }
  }

  private ImportResult run(Vocabulary before) {
    domain.vocabulary().names().stream()
        .filter(name -> !before.names().contains(name))
        .forEach(name -> fresh.put(name, Value.UNKNOWN));
    reader.cases(this::take);
    // Only now is it known which ids the file leaves free.
    unnamed.forEach(this::addUnnamed);
    faults.throwIfAny(String.join("\n", advice), "Nothing was imported.");
    List<String> notes = new ArrayList<>();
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
    if (!outOfRange.isEmpty()) {
      notes.add(
          "Some values lie outside the range of "
              + Spelling.list(outOfRange)
              + ". They are stored; the range stays as declared.");
    }
    return new ImportResult(added, updated, unchanged, List.copyOf(notes));
  }

  private void take(Entry entry) {
    options.progress().report("Importing", ++rows, -1);
    if (!entry.faults().isEmpty()) {
      entry.faults().forEach(faults::add);
      if (!options.extend()
          && entry.faults().stream().anyMatch(fault -> fault.contains(": no value "))) {
        advice.add("To add new category values to domain.yaml, give --extend.");
      }
    } else if (!entry.value().id().isEmpty()) {
      addNamed(entry);
    } else if (reader.hasIds()) {
      unnamed.add(entry);
    } else {
      addUnnamed(entry);
    }
  }

  private void addNamed(Entry entry) {
    String id = entry.value().id();
    long print = Fingerprints.of(entry.value());
    Long earlier = rowOfId.put(id, entry.row());
    if (earlier != null) {
      faults.add(
          "row %d repeats the id %s of row %d."
              .formatted(entry.row(), Spelling.quote(id), earlier));
      advice.add(
          "If that column names a patient or a machine, give --subject to init. If it does not name"
              + " the cases either, give --ignore to init, or --skip to import.");
    } else if (options.update() && stored.has(id)) {
      update(entry, print);
    } else if (stored.held(id, print)) {
      repeats.merge(print, 1, Integer::sum);
      unchanged++;
    } else if (!stored.has(id)) {
      write(entry, id, revision::add);
      added++;

    } else {
      faults.add(
          "row %d: case %s is stored with other values."
              .formatted(entry.row(), Spelling.quote(id)));
      advice.add(
          "To revise stored cases, give --update; to add the rows as new ones, --skip the id"
              + " column.");
    }
  }

  /** A retired case comes back only if its row has changed. */
  private void update(Entry entry, long print) {
    String id = entry.value().id();
    Optional<Case> current = cases.current(id);
    Case next;
    try {
      next = current.map(before -> reader.over(before, entry.value())).orElse(entry.value());
    } catch (InputException e) {
      faults.add("row %d, case %s: %s".formatted(entry.row(), Spelling.quote(id), e.getMessage()));
      return;
    }
    if (stored.holds(id, Fingerprints.of(next))) {
      repeats.merge(print, 1, Integer::sum);
      unchanged++;
    } else {
      write(new Entry(entry.row(), next, List.of()), id, revision::put);
      updated++;
    }
  }

  /** The nth row with some content is new if fewer than n cases ever held it. */
  private void addUnnamed(Entry entry) {
    long print = Fingerprints.of(entry.value());
    int holders = stored.holders(print);
    if (holders > 0 && repeats.merge(print, 1, Integer::sum) <= holders) {
      unchanged++;
      return;
    }
    if (!fresh.isEmpty()
        && stored.holders(Fingerprints.of(domain.vocabulary().edit(entry.value(), fresh))) > 0) {
      faults.add("row " + entry.row() + " is stored already, but for the new columns.");
      advice.add(
          "To add a column to stored cases, export them, add it there, and import with --extend"
              + " --update. Give new cases ids.");
    }
    String id;
    do {
      id = Case.numbered(++lastNumber);
    } while (stored.has(id) || rowOfId.containsKey(id) || spent.contains(id));
    write(entry, id, revision::add);
    added++;
  }

  private void write(Entry entry, String id, BiConsumer<Case, Origin> writer) {
    Case value = entry.value().withId(id);
    constrained |= value.isConstrained();
    unsolved += value.solution().isEmpty() ? 1 : 0;
    for (Criterion criterion : domain.similarity().criteria()) {
      if (criterion.attribute().isOutOfRange(value.problem().get(criterion.name()))) {
        outOfRange.add(criterion.name());
      }
    }
    if (faults.isEmpty()) {
      writer.accept(value, new Origin("import", sheet.name() + " row " + entry.row(), null));
    }
  }
}
