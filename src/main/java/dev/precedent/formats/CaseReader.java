package dev.precedent.formats;

import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Provenance;
import dev.precedent.model.Remedy;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.regions.CaseAdmission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Reads a sheet's rows as a vocabulary's cases or problems. */
public final class CaseReader {
  private static final int ID_CHARS = 200;

  private final Sheet sheet;
  private final Vocabulary vocabulary;
  private final Columns columns;
  private final Cells cells;
  private final FileSettings settings;
  private final ColumnConventions conventions;
  private final List<Integer> strange;
  private Remarks remarks = new Remarks();

  public CaseReader(
      Sheet sheet, Vocabulary vocabulary, FileSettings settings, ReadOptions options) {
    this.sheet = sheet;
    this.vocabulary = vocabulary;
    columns = new Columns(sheet, vocabulary, settings, options);
    cells = new Cells(settings, sheet.attachments());
    this.settings = settings;
    conventions = new ColumnConventions(sheet, options, settings, columns);
    strange = columns.strange();
  }

  /** The stored attributes that the sheet has no column for. */
  public List<String> absent() {
    return Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
        .filter(attribute -> !columns.attributes.containsValue(attribute))
        .map(Attribute::name)
        .toList();
  }

  /** Those that it has one for. */
  public List<String> present() {
    return columns.attributes.values().stream().map(Attribute::name).distinct().toList();
  }

  /** A row as the next state of a stored case, which keeps whatever the row does not state. */
  public Case over(Case stored, Entry entry) {
    Case row = entry.value();
    IntPredicate states = entry.states();
    Map<String, Value> given = new LinkedHashMap<>();
    columns.attributes.forEach(
        (column, attribute) -> {
          if (states.test(column)) {
            given.put(attribute.name(), row.get(attribute.name()));
          }
        });
    Case next =
        vocabulary
            .edit(stored, given)
            .subjectTo(states.test(columns.constraints) ? row.constraints() : stored.constraints())
            .standingFor(states.test(columns.standsFor) ? row.standsFor() : stored.standsFor())
            .withExplanation(
                states.test(columns.explanation) ? row.explanation() : stored.explanation());
    return CaseAdmission.admit(next, vocabulary);
  }

  /** What was done with the rows and cells that were read, and that their writer may not expect. */
  public List<String> remarks() {
    return Stream.concat(sheet.remarks().stream(), remarks.lines().stream()).toList();
  }

  /** What a column is, in a few words. */
  public String describe(int column) {
    return columns.describe(column);
  }

  /** A cell as it is read, or why it is not. One that is no value stays as it is. */
  public String reading(Row row, int column) {
    Attribute attribute = columns.attributes.get(column);
    try {
      return attribute == null ? row.cell(column) : read(row, column, attribute).toString();
    } catch (InputException e) {
      return String.valueOf(e.getMessage());
    }
  }

  /** Whether the sheet has a column of ids. */
  public boolean hasIds() {
    return columns.id >= 0;
  }

  /** Passes on each row as a case. */
  public void cases(Consumer<Entry> consumer) {
    refuseStrangeColumns(Remedy.Action.NEW_COLUMN, Remedy.Action.SKIP_COLUMN);
    if (!sheet.isRecords()
        && columns.constraints < 0
        && columns.attributes.values().stream().noneMatch(vocabulary::inSolution)) {
      throw new InputException(
          sheet.name()
              + ": there is no column for the solution, "
              + vocabulary.solution().get(0).column()
              + ".");
    }
    sheet.forEach(row -> pass(row, consumer));
  }

  /** Passes on again those {@link #cases} that have no id, without remarking on them twice. */
  public void unnamedAgain(Consumer<Entry> consumer) {
    Remarks first = remarks;
    remarks = new Remarks();
    try {
      sheet.forEach(
          row -> {
            if (row.cell(columns.id).isEmpty()) {
              pass(row, consumer);
            }
          });
    } finally {
      remarks = first;
    }
  }

  private void pass(Row row, Consumer<Entry> consumer) {
    Entry entry = entry(row, true);
    Case value = entry.value();
    if (!entry.faults().isEmpty() || !value.problem().isEmpty()) {
      consumer.accept(entry);
    } else if (value.solution().isEmpty()
        && value.id().isEmpty()
        && value.explanation().isEmpty()) {
      remarks.row("left out with no value at all", row.number());
    } else {
      remarks.row("with no finding, stored but never cited", row.number());
      consumer.accept(entry);
    }
  }

  /** Passes on each row as a problem; ids and solutions are not read. */
  public void problems(Consumer<Entry> consumer) {
    if (!sheet.isRecords()) {
      refuseStrangeColumns(Remedy.Action.SKIP_COLUMN);
    }
    sheet.forEach(row -> consumer.accept(entry(row, false)));
  }

  private void refuseStrangeColumns(Remedy.Action... remedies) {
    if (strange.isEmpty()) {
      return;
    }
    if (columns.attributes.isEmpty()) {
      throw new InputException(
              "%s: no row names the columns. Expected a header with %s; found %s."
                  .formatted(
                      sheet.name(),
                      Spelling.list(absent()),
                      Spelling.list(sheet.header().stream().map(Spelling::quote).toList())))
          .advising(Remedy.Action.SEPARATOR);
    }
    Set<Integer> used = new TreeSet<>();
    sheet.forEach(
        row -> strange.stream().filter(column -> !row.cell(column).isEmpty()).forEach(used::add));
    Faults faults = new Faults(sheet.name());
    used.forEach(column -> faults.add("the column " + noAttribute(column)));
    Stream.of(remedies).forEach(faults::advise);
    faults.throwIfAny();
  }

  private String noAttribute(int column) {
    String label = sheet.label(column);
    List<String> near = Spelling.near(label, vocabulary.names());
    return Spelling.quote(label)
        + " is no attribute."
        + (near.isEmpty() ? "" : Spelling.suggest(label, near));
  }

  private Entry entry(Row row, boolean whole) {
    String place = "row " + row.number();
    if (!row.fault().isEmpty()) {
      return new Entry(
          row.number(),
          new Case("", Values.NONE, Values.NONE),
          List.of(place + " " + row.fault()),
          List.of(),
          false,
          column -> false);
    }
    List<String> faults = new ArrayList<>(0);
    List<Remedy> remedies = new ArrayList<>(0);
    strange.stream()
        .filter(column -> !row.cell(column).isEmpty())
        .forEach(column -> faults.add(place + ": " + noAttribute(column)));
    String constraints =
        settings.isUnknown(row.cell(columns.constraints)) ? "" : row.cell(columns.constraints);
    Map<String, Value> values = new HashMap<>(2 * columns.attributes.size());
    columns.attributes.forEach(
        (column, attribute) -> {
          try {
            // Records may call one attribute by its name in some rows and by its column in others.
            if ((!row.cell(column).isEmpty() || attribute.checks().ticked())
                && (whole || !vocabulary.inSolution(attribute))) {
              if (values.containsKey(attribute.name()) && !row.cell(column).isEmpty()) {
                throw new InputException(attribute.name() + " is given twice.");
              }
              Value read = read(row, column, whole ? attribute : attribute.lenient());
              values.putIfAbsent(
                  attribute.name(),
                  constraints.isEmpty() ? Inputs.checked(vocabulary, attribute, read) : read);
            }
          } catch (InputException e) {
            faults.add(
                place + ", column " + Spelling.quote(sheet.label(column)) + ": " + e.getMessage());
            remedies.addAll(e.remedies());
            if (whole && e.kind() == InputException.Kind.UNLISTED) {
              remedies.add(new Remedy(Remedy.Action.EXTEND));
            }
          }
        });
    double count =
        row.cell(columns.standsFor).isEmpty()
            ? 1
            : Numbers.read(row.cell(columns.standsFor)).under(Numbers.Mark.POINT);
    if (whole && !(count >= 1 && count <= Case.MAX_STANDS_FOR && count % 1 == 0)) {
      faults.add(place + ": " + Columns.STANDS_FOR + " must be a whole number from 1.");
    }
    ExportedProvenance exported =
        provenance(whole ? row.cell(columns.provenance) : "", place, faults);
    Case value =
        new Case(
            row.cell(columns.id),
            Values.of(vocabulary.given(), values),
            Constraints.NONE,
            Values.of(vocabulary.solution(), values),
            row.cell(columns.explanation),
            (int) count,
            exported.provenance());
    if (whole && faults.isEmpty() && !constraints.isEmpty()) {
      try {
        value = CaseAdmission.admit(value.subjectTo(ConstraintText.read(constraints)), vocabulary);
      } catch (InputException e) {
        faults.add(
            place
                + (value.id().isEmpty() ? "" : ", case " + Spelling.quote(value.id()))
                + ": "
                + e.getMessage());
      }
    }
    if (whole) {
      if (value.id().length() > ID_CHARS) {
        faults.add(place + ": the id is longer than " + ID_CHARS + " characters.");
      } else if (value.explanation().length() > Limits.CELL_CHARS) {
        faults.add(place + ": the explanation is " + Cells.tooLong().getMessage());
      } else if (faults.isEmpty()
          && value.problem().isEmpty()
          && columns.attributes.values().stream().allMatch(vocabulary::inSolution)) {
        faults.add(place + " has no value for the problem.");
      }
    }
    return new Entry(
        row.number(),
        value,
        faults,
        remedies,
        exported.isOutdatedBy(value.solution()),
        column -> column >= 0 && (!sheet.isRecords() || row.traits().containsKey(column)));
  }

  private Value read(Row row, int column, Attribute attribute) {
    String cell = row.cell(column);
    if (cell.isEmpty() && conventions.isTicked(column, attribute)) {
      return new Value.Flag(false);
    }
    return attribute.requireValid(
        cells.read(
            attribute,
            row.traits().get(column) == Row.Trait.HOURS
                ? Kind.of(attribute.type()).ofHours(attribute, cell)
                : cell,
            conventions.of(
                column, what -> remarks.cell(sheet.label(column), what, row.number(), cell))));
  }

  private ExportedProvenance provenance(String json, String place, List<String> faults) {
    try {
      return ExportedProvenance.read(json, vocabulary);
    } catch (InputException e) {
      faults.add(
          place
              + ": the "
              + Columns.PROVENANCE
              + " is not as an export wrote it for this domain. Empty that cell.");
      return new ExportedProvenance(Provenance.NONE, Values.NONE);
    }
  }
}
