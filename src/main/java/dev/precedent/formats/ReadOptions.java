package dev.precedent.formats;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.words.Spelling;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a file leaves open. The defaults suit every file that is not ambiguous.
 *
 * @param separator what separates cells; null to find out
 * @param decimal the decimal mark; null to find out
 * @param dates the order of a date such as 01/02/2024; null to find out
 * @param sheet the name of a workbook's sheet; null to find out
 * @param skip columns that are not read at all
 * @param columns by a header of the file, the one to read it as: another name, a unit, or both, as
 *     in {@code temp [°F]}
 */
public record ReadOptions(
    @Nullable Character separator,
    Numbers.@Nullable Mark decimal,
    Moments.@Nullable Order dates,
    @Nullable String sheet,
    List<String> skip,
    Map<String, String> columns) {
  /** Finds everything out, and skips nothing. */
  public static final ReadOptions DEFAULT = new ReadOptions(null, null, null, null, List.of());

  public ReadOptions {
    if (separator != null && "\"\r\n".indexOf(separator) >= 0) {
      throw new InputException("a quote or a line end cannot be the separator.");
    }
    skip = List.copyOf(skip);
    columns = Collections.unmodifiableMap(new TreeMap<>(columns));
  }

  /** With each column read as it is headed. */
  public ReadOptions(
      @Nullable Character separator,
      Numbers.@Nullable Mark decimal,
      Moments.@Nullable Order dates,
      @Nullable String sheet,
      List<String> skip) {
    this(separator, decimal, dates, sheet, skip, Map.of());
  }

  public ReadOptions separatedBy(char mark) {
    return new ReadOptions(mark, decimal, dates, sheet, skip, columns);
  }

  public ReadOptions withDecimal(Numbers.Mark mark) {
    return new ReadOptions(separator, mark, dates, sheet, skip, columns);
  }

  public ReadOptions withDates(Moments.Order order) {
    return new ReadOptions(separator, decimal, order, sheet, skip, columns);
  }

  /** The header that one of the file is read as. */
  public String renamed(String header) {
    return columns.entrySet().stream()
        .filter(each -> Spelling.fold(each.getKey()).equals(Spelling.fold(header)))
        .map(each -> Spelling.clean(each.getValue()))
        .findFirst()
        .orElse(header);
  }

  /** Whether the column with this header is not read. */
  public boolean skips(String header) {
    return Spelling.isAmong(header, skip);
  }
}
