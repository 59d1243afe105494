package dev.precedent.inference.readers;

import dev.precedent.formats.Sheet;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.words.Spelling;
import java.util.regex.Pattern;

/**
 * One column, as its readers see it.
 *
 * @param unit what a row of units, or else its header, gives; or empty
 * @param solution whether it holds the solution
 * @param keyed whether its file is of records, in which an empty cell is only a key that is left
 *     out
 * @param parts how many of the file's columns it is gathered from
 */
public record FileColumn(
    String header, String unit, boolean solution, boolean keyed, int parts, Profile profile) {
  public static FileColumn of(Sheet sheet, int column, boolean solution, Profile profile) {
    String header = sheet.label(column);
    return new FileColumn(
        header,
        sheet.unit(column).isEmpty() ? UnitHeader.of(header).unit() : sheet.unit(column),
        solution,
        sheet.isRecords(),
        sheet.parts(column),
        profile);
  }

  /**
   * Whether the words of its header, in lower case and without digits, match: "icd9Code" has "icd
   * code".
   */
  boolean isNamed(Pattern words) {
    return words
        .matcher(
            Spelling.fold(
                    UnitHeader.of(header).name().replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|(?=#)", " "))
                .replaceAll("[^\\p{L}#]+", " ")
                .strip())
        .matches();
  }
}
