package dev.precedent.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens the files that hold decision tables. */
public final class RuleSheets {
  private static final Pattern HEADING = Pattern.compile("(?i)\\s*(condition|action)\\s*");

  private RuleSheets() {}

  /** Every row of a CSV file, empty ones too, and the separator that it was saved with. */
  public record Csv(List<List<String>> rows, char separator) {
    private long headings() {
      return rows.stream().flatMap(List::stream).filter(HEADING.asMatchPredicate()).count();
    }
  }

  /** Takes the separator under which most cells head a column of a decision table. */
  public static Csv csv(String path, String text) {
    return Stream.of(',', ';', '\t', '|')
        .flatMap(separator -> read(text, separator).stream())
        .max(Comparator.comparingLong(Csv::headings))
        .filter(best -> best.headings() > 0 || !text.contains("\""))
        .orElseThrow(
            () ->
                new RuleException(
                    Fault.of(path, "not readable as a decision table in CSV. Check its quotes.")));
  }

  /** Under another separator than its own, a file's quotes are often out of place. */
  private static Optional<Csv> read(String text, char separator) {
    try {
      return Optional.of(
          new Csv(
              CsvReader.builder()
                  .fieldSeparator(separator)
                  .skipEmptyLines(false)
                  .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                  .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                  .trimWhitespacesAroundQuotes(true)
                  .ofCsvRecord(text)
                  .stream()
                  .map(CsvRecord::getFields)
                  .toList(),
              separator));
    } catch (CsvParseException e) {
      return Optional.empty();
    }
  }
}
