package dev.precedent.rules.reference;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.inference.readers.ColumnReading;
import dev.precedent.inference.readers.FileColumn;
import dev.precedent.inference.readers.Profile;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Remedy;
import dev.precedent.model.RuleException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.CodeOutline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/**
 * Types and reads a reference table. A column that is named like an attribute is read as that is,
 * so that the two compare; any other is typed by its cells.
 */
final class TableReader {
  /** A column with this part of numbers among its distinct cells is one of numbers with a slip. */
  private static final double MOSTLY = 0.6;

  private static final int MOST_FAULTS = 20;
  private static final Pattern NUMBER =
      Pattern.compile("\\p{Sc}?\\h?[-+−]?[.,]?\\d[\\d.,'’\\h]*([eE][-+]?\\d+)?\\h?[%\\p{Sc}]?");

  private final Knowledge knowledge;
  private final Vocabulary vocabulary;
  private final String path;
  private final FaultCollector mistakes;

  TableReader(Knowledge knowledge, String path, FaultCollector mistakes) {
    this.knowledge = knowledge;
    this.path = path;
    this.mistakes = mistakes;
    vocabulary = knowledge.authored().vocabulary();
  }

  ReferenceTable read() {
    try {
      return read(
          Sheets.open(Source.of(path, knowledge.content(path)), ReadOptions.DEFAULT, expected()));
    } catch (InputException e) {
      throw new RuleException(
          Fault.of(
              path,
              String.valueOf(e.getMessage()).replace(path + ": ", "")
                  + (e.remedies().contains(new Remedy(Remedy.Action.SHEET))
                      ? " Give each a file, or hide the others."
                      : "")));
    }
  }

  /** The header is the row with the names that the attributes have, or that the rules use. */
  private Predicate<String> expected() {
    Set<String> words =
        knowledge.allRulePaths().stream()
            .filter(file -> !knowledge.isBuiltIn(file) && !file.matches("(?i).*\\.xlsx"))
            .flatMap(
                file ->
                    Pattern.compile("[^\\p{L}\\d_]+")
                        .splitAsStream(CodeOutline.mask(knowledge.text(file))))
            .collect(Collectors.toSet());
    return header -> vocabulary.find(header).isPresent() || words.contains(fieldOf(header));
  }

  private ReferenceTable read(Sheet sheet) {
    FileSettings usual = knowledge.authored().files();
    FileSettings settings =
        new FileSettings(
            FileSettings.DEFAULT.id(),
            usual.unknown(),
            List.of(),
            usual.decimal(),
            usual.dates(),
            null);
    List<Integer> all =
        IntStream.range(0, sheet.header().size()).filter(at -> !sheet.isIndex(at)).boxed().toList();
    Map<String, String> declared = declared(sheet);
    List<Attribute> columns = new ArrayList<>();
    Profile.of(sheet, all, settings, Progress.NONE)
        .forEach(
            (at, profile) -> {
              if (!profile.isBlank() || !sheet.header().get(at).isEmpty()) {
                columns.add(column(FileColumn.of(sheet, at, false, profile), declared));
              }
            });
    requireDistinct(columns);
    List<Values> rows = new ArrayList<>();
    List<Long> lines = new ArrayList<>();
    List<Fault> faults = new ArrayList<>();
    new CaseReader(sheet, new Vocabulary(columns, List.of()), settings, ReadOptions.DEFAULT)
        .problems(
            entry -> {
              Values row = entry.value().problem();
              Stream.concat(
                      entry.faults().stream().map(this::advised),
                      row.where(Value::isRegion).stream().map(TableReader::notSingle))
                  .limit(Math.max(0, MOST_FAULTS - faults.size()))
                  .forEach(why -> faults.add(new Fault(path, (int) entry.row(), why, "")));
              rows.add(row);
              lines.add(entry.row());
            });
    if (!faults.isEmpty()) {
      throw new RuleException(faults);
    }
    ReferenceTable table =
        new ReferenceTable(ReferenceTable.nameOf(path), path, columns, rows, lines);
    columns.forEach(column -> doubtSpellings(table, column));
    return table;
  }

  private String advised(String fault) {
    return fault
        + " If the column holds texts, say so in domain.yaml: reference: {"
        + ReferenceTable.nameOf(path)
        + ": {COLUMN: string}}.";
  }

  private static String notSingle(String column) {
    return column
        + " needs a single value. Give each choice a row, and the ends of a range a column each.";
  }

  /** The types that domain.yaml gives, by header in lower case. */
  private Map<String, String> declared(Sheet sheet) {
    Map<String, String> types = new HashMap<>();
    knowledge
        .authored()
        .rules()
        .columnTypes()
        .forEach(
            (table, columns) -> {
              if (ReferenceTable.nameOf(table).equals(ReferenceTable.nameOf(path))) {
                columns.forEach(
                    (column, type) -> types.put(Spelling.fold(headerOf(sheet, column)), type));
              }
            });
    return types;
  }

  private String headerOf(Sheet sheet, String column) {
    return sheet.header().stream()
        .filter(header -> Spelling.isAmong(column, List.of(header, fieldOf(header))))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "domain.yaml gives a type to "
                        + Spelling.quote(column)
                        + ", which is no column."
                        + Spelling.suggest(column, sheet.header())));
  }

  private Attribute column(FileColumn column, Map<String, String> declared) {
    String header = column.header();
    String named = declared.get(Spelling.fold(header));
    Optional<Attribute> twin =
        vocabulary.find(header).or(() -> vocabulary.find(UnitHeader.of(header).name()));
    if (named == null
        && twin.filter(each -> each.type().isPlain() && !(each.type() instanceof Type.Tags))
            .isPresent()) {
      Attribute same = twin.get();
      Type type =
          same.type() instanceof Type.Category listed
              ? new Type.Category(listed.symbols(), true)
              : same.type();
      return new Attribute(
          same.name(),
          type,
          vocabulary.find(header).isPresent() ? header : same.column(),
          same.unit(),
          null);
    }
    ColumnReading reading =
        named == null
            ? guess(column)
            : named.equals("string") ? text() : ColumnReaders.named(column, named);
    return new Attribute(
        twin.map(Attribute::name).orElse(fieldOf(header)),
        reading.type(),
        header,
        Kind.of(reading.type()).unit(reading.unit()),
        null);
  }

  /** Unlike a column of cases, one of few numbers holds no classes, and 999 is no gap. */
  private static ColumnReading guess(FileColumn column) {
    List<String> cells = column.profile().spellings().toList();
    if (cells.isEmpty() || cells.stream().anyMatch(cell -> cell.matches("0\\d+|\\d{16,}"))) {
      return text();
    }
    ColumnReading guessed = ColumnReaders.guess(column);
    if (guessed.type() instanceof Type.Moment || guessed.type() instanceof Type.Numeric) {
      return guessed;
    } else if (cells.stream().filter(NUMBER.asMatchPredicate()).count() >= MOSTLY * cells.size()) {
      return ColumnReaders.amounts(column);
    }
    return cells.stream().allMatch(cell -> Spelling.truth(cell).isPresent())
        ? new ColumnReading(new Type.Bool())
        : text();
  }

  private static ColumnReading text() {
    return new ColumnReading(ColumnReaders.anyText());
  }

  /** Price, PRICE and "Price (EUR)" give price; UnitPrice gives unitPrice. */
  private static String fieldOf(String header) {
    String words = UnitHeader.of(header).name();
    return Names.from(
        words.matches("\\p{L}\\p{Ll}[\\p{L}\\d]*")
            ? WordUtils.uncapitalize(words)
            : words.toLowerCase(Locale.ROOT));
  }

  private static void requireDistinct(List<Attribute> columns) {
    Map<String, String> headers = new HashMap<>();
    for (Attribute column : columns) {
      String other = headers.put(Spelling.fold(column.name()), column.column());
      if (other != null) {
        throw new InputException(
            "the columns %s and %s would both be the field %s. Rename one."
                .formatted(Spelling.quote(other), Spelling.quote(column.column()), column.name()));
      }
    }
  }

  /** A misspelt value makes a row that no problem ever finds. */
  private void doubtSpellings(ReferenceTable table, Attribute column) {
    List<String> listed =
        vocabulary
            .find(column.name())
            .filter(each -> !each.type().takesAnyText())
            .map(each -> vocabulary.listed(each.name()))
            .orElse(List.of());
    Set<String> seen = new HashSet<>(listed);
    int found = 0;
    for (int row = 0;
        row < table.rows().size() && !listed.isEmpty() && found < MOST_FAULTS;
        row++) {
      String text = table.rows().get(row).text(column.name()).orElse("");
      if (!text.isEmpty() && seen.add(text)) {
        found++;
        if (!Spelling.near(text, listed).isEmpty()) {
          mistakes.warn(
              new Fault(
                  path,
                  table.lines().get(row).intValue(),
                  "%s is no value of %s, so no problem finds this row.%s"
                      .formatted(
                          Spelling.quote(text), column.name(), Spelling.suggest(text, listed)),
                  ""));
        }
      }
    }
  }
}
