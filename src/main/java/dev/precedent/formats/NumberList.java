package dev.precedent.formats;

import dev.precedent.knowledge.kinds.NumberKind;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Sequence;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.vocabulary.Attribute;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the numbers of a series or a vector, as people type them and programs print them. */
final class NumberList {
  /** How far a step of a column of times may differ from the mean step, as a part of it. */
  private static final double JITTER = 0.1;

  private static final Pattern NUMPY = Pattern.compile("np\\.\\w+\\(([^()]*)\\)");
  private static final Pattern BRACKETS =
      Pattern.compile("(?s)(?:array|tensor)?\\(?[\\[({](.*?)[\\])}]\\)?");
  private static final Pattern SEMICOLON = Pattern.compile("[;|]");
  private static final Pattern COMMA = Pattern.compile(",");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Pattern SPACED = Pattern.compile("[^\\s,]\\s+[^\\s,]");
  private static final Pattern SEVERAL = Pattern.compile("\\d[,;\\h]+[-+.\\d]");

  /** A line above the numbers: it does not begin as one, a missing one or an error does. */
  private static final Pattern TITLE =
      Pattern.compile(
          "(?!(?i:nan?|n/a|inf|#\\S+!)(?:\\W|$))(?!.*\\[\\h*[-+.\\d])[,;\\h]*+(?:[\\p{L}#].*|0)?");

  private NumberList() {}

  static Sequence read(Attribute attribute, String text, Conventions conventions) {
    ContentType.Sequential type = (ContentType.Sequential) attribute.type();
    List<String> lines =
        NUMPY
            .matcher(text.replace("\"", ""))
            .replaceAll("$1")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList();
    int titles =
        (int)
            lines.stream()
                .limit(Math.max(0, lines.size() - 1))
                .takeWhile(line -> !line.equals("0") && TITLE.matcher(line).matches())
                .count();
    List<String> rows = lines.subList(titles, lines.size());
    String list = String.join("\n", rows);
    if (list.lastIndexOf('[') > list.indexOf('[')) {
      throw new InputException(
          "a list within a list is no "
              + type.keyword()
              + ". Give each channel an attribute of its own.");
    }
    boolean table =
        !list.contains("[")
            && rows.stream()
                    .filter(row -> SEVERAL.matcher(row).find() && !row.endsWith(","))
                    .count()
                > 1;
    List<String> numerals =
        table ? column(rows, titles == 0 ? "" : lines.get(titles - 1)) : numerals(list);
    // pandas heads a nameless column with 0.
    boolean headed =
        rows.size() > 1
            && rows.get(0).equals("0")
            && Objects.equals(type.length(), numerals.size() - 1);
    return numbers(
        attribute,
        numerals.subList(headed ? 1 : 0, numerals.size()),
        list.contains(";") ? conventions : Conventions.PLAIN);
  }

  /** The texts of the numbers in a list, however they are parted. */
  static List<String> numerals(String cell) {
    Matcher bracketed = BRACKETS.matcher(cell);
    String list = (bracketed.matches() ? bracketed.group(1) : cell).strip();
    Pattern between =
        SEMICOLON.matcher(list).find()
            ? SEMICOLON
            : list.contains(",") && !SPACED.matcher(list).find() ? COMMA : BLANKS;
    return Stream.of(between.split(list.replaceFirst("[;,]$", ""), Limits.SEQUENCE + 1))
        .map(String::strip)
        .toList();
  }

  /**
   * Of rows that each seem to hold several numbers: themselves, with decimal commas; or the
   * readings beside even times.
   */
  private static List<String> column(List<String> rows, String header) {
    boolean single = !header.isEmpty() && !header.matches(".*[,;\\t].*");
    if (rows.stream().allMatch(row -> row.matches("[-+]?\\d+(,\\d+([eE][-+]?\\d+)?)?"))
        && (single || rows.stream().anyMatch(row -> row.matches("[^,]*(,0\\d.*)?|-0,.*")))) {
      return rows;
    }
    List<List<String>> cells = rows.stream().map(NumberList::numerals).toList();
    if (cells.size() > 2
        && cells.stream().allMatch(row -> row.size() == 2)
        && isEven(cells.stream().map(row -> row.get(0)).toList())) {
      return cells.stream().map(row -> row.get(1)).toList();
    }
    throw new InputException(
        "the numbers are in several columns. Give one row or one column; before that may stand a"
            + " column of times, at even steps.");
  }

  private static boolean isEven(List<String> numerals) {
    double[] times =
        numerals.stream()
            .mapToDouble(time -> Numbers.read(time.replace(',', '.')).point())
            .toArray();
    double step = (times[times.length - 1] - times[0]) / (times.length - 1);
    return IntStream.range(1, times.length)
        .allMatch(i -> Math.abs(times[i] - times[i - 1] - step) < JITTER * step);
  }

  /** Its own numbers settle a decimal mark before the file's do. */
  private static Sequence numbers(
      Attribute attribute, List<String> numerals, Conventions conventions) {
    if (numerals.size() > Limits.SEQUENCE) {
      throw Limits.tooManyNumbers();
    }
    Set<Numbers.Mark> marks = EnumSet.noneOf(Numbers.Mark.class);
    numerals.forEach(numeral -> Numbers.read(numeral).proves().ifPresent(marks::add));
    Conventions own = marks.size() == 1 ? Conventions.marked(marks.iterator().next()) : conventions;
    double[] numbers = new double[numerals.size()];
    for (int i = 0; i < numbers.length; i++) {
      try {
        numbers[i] = NumberKind.number(attribute, numerals.get(i), own);
      } catch (InputException e) {
        String place = "number " + (i + 1) + " of the " + attribute.type().keyword();
        throw new InputException(
            place + (numerals.get(i).isEmpty() ? " is missing." : ": " + e.getMessage()), e);
      }
    }
    return new Sequence(numbers);
  }
}
