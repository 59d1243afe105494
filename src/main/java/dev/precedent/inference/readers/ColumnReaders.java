package dev.precedent.inference.readers;

import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives a column the reading that its user has named, or else that of the first reader which
 * recognises it.
 */
public final class ColumnReaders {
  /**
   * The types that a user may name. After a colon, an ordinal takes its values, and a number its
   * unit or the numbers that mean unknown.
   */
  public static final List<String> TYPES =
      List.of(
          "number",
          "category",
          "ordinal",
          "boolean",
          "date",
          "time",
          "datetime",
          "duration",
          "pair",
          "text",
          "string",
          "set",
          "list",
          "series",
          "vector",
          "graph",
          "image");

  private static final List<Function<FileColumn, Optional<ColumnReading>>> READERS =
      List.of(
          ContentReader::read,
          TickReader::read,
          ClassReader::read,
          CodeReader::read,
          DurationReader::read,
          MomentReader::read,
          BandReader::read,
          GradeReader::read,
          NumberReader::read,
          ContentReader::prose);

  private ColumnReaders() {}

  public static ColumnReading guess(FileColumn column) {
    return READERS.stream()
        .flatMap(reader -> reader.apply(column).stream())
        .findFirst()
        .orElseGet(() -> CategoryReader.read(column));
  }

  /** For a solution that is to be voted on, whatever it looks like. */
  public static ColumnReading classes(FileColumn column) {
    return CodeReader.read(column)
        .filter(reading -> reading.type() instanceof Type.Category)
        .map(ColumnReading::settled)
        .orElseGet(() -> CategoryReader.read(column));
  }

  /** For a column that holds amounts. */
  public static ColumnReading amounts(FileColumn column) {
    return DurationReader.read(column).orElseGet(() -> NumberReader.numbers(column));
  }

  /** For one that is only stored, and so should refuse nothing that a text would not. */
  public static ColumnReading stored(FileColumn column) {
    ColumnReading guessed = guess(column).settled();
    Type type = guessed.type();
    if (type instanceof Type.Tags) {
      return new ColumnReading(ItemReader.type(true));
    }
    return type instanceof Type.Category
            || type instanceof Type.Ordinal
            || type instanceof Type.Prose
            || type instanceof Type.Bool
            || (type.name() == TypeName.NUMBER
                && !column.profile().measured().stream()
                    .allMatch(word -> NumberReader.isIn(word, guessed.unit())))
        ? new ColumnReading(anyText())
        : guessed;
  }

  /** The word of a named type, without what follows its colon. */
  public static String keyword(String named) {
    String word = Spelling.fold(named.split(":", -1)[0]);
    if (!TYPES.contains(word)) {
      throw new InputException(
          "a column cannot be taken as "
              + Spelling.quote(named)
              + "."
              + Spelling.suggest(word, TYPES));
    }
    return word;
  }

  public static ColumnReading named(FileColumn column, String named) {
    String keyword = keyword(named);
    List<String> details =
        Stream.of(named.replaceFirst("^[^:]*:?", "").split(",", -1))
            .map(Spelling::clean)
            .filter(each -> !each.isEmpty())
            .toList();
    if (!details.isEmpty() && !Set.of("number", "ordinal", "duration").contains(keyword)) {
      throw new InputException("a " + keyword + " takes nothing after a colon.");
    }
    return switch (keyword) {
      case "number" -> NumberReader.told(column, details);
      case "category" -> CategoryReader.asWritten(column);
      case "set", "list" -> new ColumnReading(ItemReader.type(keyword.equals("list")));
      case "ordinal" -> ordinal(column, details);
      case "boolean" ->
          TickReader.read(column).orElse(new ColumnReading(new Type.Bool())).settled();
      case "date", "time", "datetime" ->
          new ColumnReading(
              new Type.Moment(Moments.Kind.valueOf(keyword.toUpperCase(Locale.ROOT)), null));
      case "duration" -> DurationReader.in(details.isEmpty() ? column.unit() : details.get(0));
      default -> ContentReader.of(column, column.profile().contents.as(keyword, column.parts()));
    };
  }

  public static Type.Category anyText() {
    return new Type.Category(new Symbols(List.of()), true);
  }

  private static ColumnReading ordinal(FileColumn column, List<String> given) {
    List<String> seen = CategoryReader.grades(column);
    List<String> ordered =
        !given.isEmpty()
            ? given.stream().distinct().toList()
            : inOrder(seen)
                .orElseThrow(
                    () ->
                        new InputException(
                            "the order of "
                                + Spelling.quote(column.header())
                                + " is not known. Give its values in order after a colon, as in "
                                + Spelling.quote("ordinal:" + String.join(",", seen))
                                + "."));
    return new ColumnReading(new Type.Ordinal(new Symbols(ordered)));
  }

  /**
   * Some bands, numbers or graded words from the least to the greatest, if they show that order.
   */
  public static Optional<List<String>> inOrder(List<String> values) {
    return GradeReader.inOrder(values).or(() -> BandReader.inOrder(values));
  }
}
