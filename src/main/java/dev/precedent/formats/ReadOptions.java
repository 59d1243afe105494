package dev.precedent.formats;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.words.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a file leaves open. The defaults suit every file that is not ambiguous.
 *
 * @param separator what separates cells; null to find out
 * @param decimal the decimal mark; null to find out
 * @param dates the order of a date such as 01/02/2024; null to find out
 * @param sheet the name of a workbook's sheet; null to find out
 * @param skip columns that are not read at all
 */
public record ReadOptions(
    @Nullable Character separator,
    Numbers.@Nullable Mark decimal,
    Moments.@Nullable Order dates,
    @Nullable String sheet,
    List<String> skip) {
  /** Finds everything out, and skips nothing. */
  public static final ReadOptions DEFAULT = new ReadOptions(null, null, null, null, List.of());

  public ReadOptions {
    if (separator != null && "\"\r\n".indexOf(separator) >= 0) {
      throw new InputException("a quote or a line end cannot be the separator.");
    }
    skip = List.copyOf(skip);
  }

  /** Whether the column with this header is not read. */
  public boolean skips(String header) {
    return Spelling.isAmong(header, skip);
  }
}
