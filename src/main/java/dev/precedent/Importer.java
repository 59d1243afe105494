package dev.precedent;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Entry;
import dev.precedent.formats.Faults;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Origin;
import dev.precedent.model.Spelling;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Criterion;
import dev.precedent.store.Fingerprints;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Writes one file's cases as one revision. The caller's transaction makes it all or nothing. */
final class Importer {
  private final Domain domain;
  private final Sheet sheet;
  private final ImportOptions options;
  private final Fingerprints stored;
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

  private Importer(
      Domain domain, Sheet sheet, ImportOptions options, Tables tables, Revision revision) {
    this.domain = domain;
    this.sheet = sheet;
    this.options = options;
    this.revision = revision;
    stored = tables.cases().fingerprints();
    faults = new Faults(sheet.name());
  }

  static ImportResult run(Domain domain, Sheet sheet, ImportOptions options, Tables tables) {
    try (Revision revision = tables.revise()) {
      return new Importer(domain, sheet, options, tables, revision).run();
    }
  }

  private ImportResult run() {
    CaseReader reader = new CaseReader(sheet, domain.vocabulary(), domain.files(), options.read());
    reader.cases(entry -> take(entry, reader.hasIds()));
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
              + ", which is stored as unknown.");
    }
    if (!outOfRange.isEmpty()) {
      notes.add(
          "Some values lie outside the range of "
              + Spelling.list(outOfRange)
              + ". They are stored; the range stays as declared.");
    }
    return new ImportResult(added, updated, unchanged, List.copyOf(notes));
  }

  private void take(Entry entry, boolean fileHasIds) {
    options.progress().report("Importing", ++rows, -1);
    if (!entry.faults().isEmpty()) {
      entry.faults().forEach(faults::add);
      if (!options.extend()
          && entry.faults().stream().anyMatch(fault -> fault.contains(": no value "))) {
        advice.add("To add new category values to domain.yaml, give --extend.");
      }
    } else if (!entry.value().id().isEmpty()) {
      addNamed(entry);
    } else if (fileHasIds) {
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
          "If that column does not name the cases, give --ignore to init, or --skip to import.");
    } else if (options.update() ? stored.holds(id, print) : stored.held(id, print)) {
      repeats.merge(print, 1, Integer::sum);
      unchanged++;
    } else if (!stored.has(id)) {
      write(entry, id, revision::add);
      added++;
    } else if (options.update()) {
      write(entry, id, revision::put);
      updated++;
    } else {
      faults.add(
          "row %d: case %s is stored with other values."
              .formatted(entry.row(), Spelling.quote(id)));
      advice.add(
          "To revise stored cases, give --update; to add the rows as new ones, --skip the id"
              + " column.");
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
    String id;
    do {
      id = Case.numbered(++lastNumber);
    } while (stored.has(id) || rowOfId.containsKey(id));
    write(entry, id, revision::add);
    added++;
  }

  private void write(Entry entry, String id, BiConsumer<Case, Origin> writer) {
    Case value = entry.value().withId(id);
    unsolved += value.solution().isEmpty() ? 1 : 0;
    for (Criterion criterion : domain.similarity().criteria()) {
      if (criterion.attribute().type() instanceof Type.Numeric numeric
          && numeric.range() != null
          && value.problem().get(criterion.name()) instanceof Value.Real real
          && (real.value() < numeric.range().low() || real.value() > numeric.range().high())) {
        outOfRange.add(criterion.name());
      }
    }
    if (faults.isEmpty()) {
      writer.accept(value, new Origin("import", sheet.name() + " row " + entry.row(), null));
    }
  }
}
