package dev.precedent.formats;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** CSV and TSV. */
record Delimited(Source source, char separator) implements Grid {
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("\"?sep=(.)\"?[,;\\h]*\\R", Pattern.CASE_INSENSITIVE);

  /** Takes the separator under which the file has the most convincing heading. */
  static Sheet open(Source source, String start, ReadOptions options, Predicate<String> expected) {
    Matcher stated = SEPARATOR_LINE.matcher(start);
    String separators =
        options.separator() != null
            ? options.separator().toString()
            : stated.lookingAt() && !stated.group(1).equals("\"") ? stated.group(1) : ",;\t|";
    Map<Character, Heading> headings = new LinkedHashMap<>();
    Map<Character, InputException> faults = new HashMap<>();
    for (int i = 0; i < separators.length(); i++) {
      char separator = separators.charAt(i);
      Grid untilFault =
          visitor -> {
            try {
              new Delimited(source, separator).scan(visitor);
            } catch (InputException e) {
              faults.put(separator, e);
            }
          };
      Heading.find(untilFault, expected).ifPresent(heading -> headings.put(separator, heading));
    }
    Map.Entry<Character, Heading> best =
        headings.entrySet().stream()
            .max(Map.Entry.comparingByValue(Heading.FIT))
            .orElseThrow(
                () ->
                    faults.getOrDefault(
                        separators.charAt(0), source.fault("the file has no header.")));
    InputException fault =
        faults.get(best.getValue().hits() == 0 ? separators.charAt(0) : best.getKey());
    if (fault != null) {
      throw fault;
    }
    return new GridSheet(
        source,
        new Delimited(source, best.getKey()),
        best.getValue(),
        best.getKey() == ';' ? Sheet.Notation.OPEN : Sheet.Notation.POINT_LIKELY);
  }

  @Override
  public void scan(Predicate<Row> visitor) {
    long line = 0;
    try (CsvReader<CsvRecord> records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(true)
            .allowUnclosedQuote(false)
            .ofCsvRecord(source.reader())) {
      for (CsvRecord record : records) {
        line = record.getStartingLineNumber();
        List<String> cells = new ArrayList<>(record.getFieldCount());
        record.getFields().forEach(field -> cells.add(FormulaGuard.remove(Spelling.clean(field))));
        if (!visitor.test(new Row(line, cells))) {
          return;
        }
      }
    } catch (CsvParseException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw source.fault(
          "row %d cannot be read: %s. Check its quotes; the limits are %s and %s in a cell."
              .formatted(
                  line + 1,
                  String.valueOf(cause.getMessage())
                      .lines()
                      .findFirst()
                      .orElse("")
                      .replaceAll("\\.$", ""),
                  Spelling.count(Limits.COLUMNS, "column"),
                  Spelling.count(Limits.CELL_CHARS, "character")));
    } catch (IOException e) {
      throw InputException.of(source.name(), e);
    }
  }
}
