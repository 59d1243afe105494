package dev.precedent.inference.readers;

import static java.util.stream.Collectors.joining;

import dev.precedent.inference.Doubt;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.words.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Whatever no other reader recognises: values that match only when they are equal. */
final class CategoryReader {
  /** A problem's category with more values is open, and does not list them. */
  static final int LISTED = 100;

  private static final int UNREAD_FROM = 5;

  private CategoryReader() {}

  static ColumnReading read(FileColumn column) {
    Profile profile = column.profile();
    List<List<String>> groups = groups(column, Symbols::key, MissingWords::isNeverAValue);
    List<String> values = groups.stream().map(group -> shortest(group.get(0))).toList();
    // A file's own pair of words, such as yes and no, is kept; true and false, or a mix, are a
    // boolean.
    boolean truths =
        !values.isEmpty() && values.stream().allMatch(value -> Spelling.truth(value).isPresent());
    if (truths
        && (values.stream()
                .allMatch(value -> Set.of("true", "false").contains(Spelling.fold(value)))
            || isMixOfWords(values))) {
      return new ColumnReading(new Type.Bool());
    }
    ColumnReading reading = new ColumnReading(listing(column, values, column.solution()));
    for (List<String> group :
        groups.stream()
            .filter(each -> each.size() > 1 && values.size() <= LISTED)
            .limit(1)
            .toList()) {
      reading =
          reading.noting(
              "In %s, %s are taken as one value."
                  .formatted(
                      column.header(),
                      group.stream().map(Spelling::quote).collect(joining(" and "))),
              new Remedy(Remedy.Action.CATEGORY, Spelling.quote(column.header())));
    }
    List<String> digits =
        values.stream().filter(value -> value.matches("(?s)[-<>~(]?\\d[\\p{L}\\d]*+.+")).toList();
    if (profile.contents.lacksPictures(profile.numbers + profile.texts)) {
      return reading.noting(
          column.header()
              + " names pictures that are not in the file's folder, so only their names are"
              + " stored.");
    } else if (!column.solution() && profile.numbers > 0 && profile.numbers >= profile.texts) {
      return reading.noting(
          column.header() + " is a category, since some of its numbers have words beside them.",
          new Remedy(Remedy.Action.UNKNOWN_OR_CATEGORY));
    } else if (!column.solution()
        && digits.size() >= UNREAD_FROM
        && digits.size() > 0.8 * values.size()) {
      return reading.doubting(
          column,
          Spelling.quote(digits.get(0))
              + " is no number or date in a known spelling, so its values match only when equal.",
          new Doubt.Choice("category", "they are labels"),
          new Doubt.Choice("string", "like spellings are alike"));
    }
    return reading;
  }

  /** Codes keep their spelling, but for the ".0" that a data frame adds to each. */
  static ColumnReading codes(FileColumn column) {
    boolean whole =
        !column.profile().fractions
            && column.profile().numerals.keySet().stream().noneMatch(cell -> cell.endsWith(".00"));
    UnaryOperator<String> spelling = cell -> whole ? shortest(cell) : cell;
    return new ColumnReading(
        listing(
            column,
            groups(column, cell -> Spelling.fold(spelling.apply(cell)), MissingWords::isNeverAValue)
                .stream()
                .map(group -> spelling.apply(group.get(0)))
                .toList(),
            column.solution()));
  }

  static ColumnReading asWritten(FileColumn column) {
    return new ColumnReading(
        listing(
            column,
            groups(
                    column,
                    UnaryOperator.identity(),
                    cell -> cell.startsWith("#") && MissingWords.isNeverAValue(cell))
                .stream()
                .map(group -> group.get(0))
                .toList(),
            true));
  }

  /** One spelling of each value that is no word for missing. */
  static List<String> grades(FileColumn column) {
    return groups(column, Symbols::key, MissingWords::isNoMeasurement).stream()
        .map(group -> group.get(0))
        .toList();
  }

  private static List<List<String>> groups(
      FileColumn column, UnaryOperator<String> key, Predicate<String> missing) {
    return column.profile().values(key).stream()
        .filter(group -> !group.stream().allMatch(missing))
        .toList();
  }

  private static Type.Category listing(FileColumn column, List<String> values, boolean always) {
    return values.isEmpty() || column.profile().overflows() || (values.size() > LISTED && !always)
        ? ColumnReaders.anyText()
        : new Type.Category(new Symbols(values.stream().sorted(order()).toList()), false);
  }

  /** Such as yes, Y and no; but not the letters F, N and T, which may be codes. */
  private static boolean isMixOfWords(List<String> values) {
    return values.size() > 2 && values.stream().anyMatch(value -> value.length() > 1);
  }

  private static String shortest(String spelling) {
    return spelling.matches("-?\\d+[.,]0{1,2}") ? Numbers.canonical(spelling) : spelling;
  }

  /** Numbers by size, then words by letter, so that the order of rows does not matter. */
  private static Comparator<String> order() {
    return Comparator.comparingDouble(
            (String value) -> Numbers.read(value).under(Numbers.Mark.POINT))
        .thenComparing(Spelling::fold)
        .thenComparing(Comparator.naturalOrder());
  }
}
