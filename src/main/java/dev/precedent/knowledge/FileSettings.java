package dev.precedent.knowledge;

import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.words.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code files} settings of {@code domain.yaml}: how this domain's tables are written.
 *
 * @param id the header of the column that names a case
 * @param unknown the texts that mean unknown, besides an empty cell
 * @param skip the columns that are not read
 * @param decimal the decimal mark of a file that does not show its own; null if none is known
 * @param dates the same for the order of a date
 * @param separator what separates cells where none of the usual marks does; null if none is known
 */
public record FileSettings(
    String id,
    List<String> unknown,
    List<String> skip,
    Numbers.@Nullable Mark decimal,
    Moments.@Nullable Order dates,
    @Nullable Character separator) {
  /** What holds where {@code domain.yaml} is silent. */
  public static final FileSettings DEFAULT = new FileSettings("id", List.of("?", "NA", "N/A"));

  /** With nothing known of how files are read. */
  public FileSettings(String id, List<String> unknown) {
    this(id, unknown, List.of(), null, null, null);
  }

  /** Whether the column with this header is not read, unless it is an attribute. */
  public boolean skips(String header) {
    return Spelling.isAmong(header, skip);
  }

  /** Whether a cell means unknown, in any letter case; but Na is sodium. */
  public boolean isUnknown(String cell) {
    for (String marker : unknown) {
      if (marker.equals(cell) || (marker.equalsIgnoreCase(cell) && !cell.equals("Na"))) {
        return true;
      }
    }
    return cell.isEmpty() || (cell.equals("#N/A") && isUnknown("N/A"));
  }
}
