package dev.precedent.inference.readers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.formats.Attachments;
import dev.precedent.formats.Cells;
import dev.precedent.formats.Row;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.ValueJson;
import dev.precedent.model.vocabulary.Symbols;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What one column of a file holds: how many cells of each sort, and the first spellings among them.
 */
public final class Profile {
  /** With this many spellings of numerals, or of other cells, no more of that sort are counted. */
  static final int DISTINCT = 2_000;

  private static final Pattern CODES = Pattern.compile("\\[-?\\d[^\\[]*]");

  private final FileSettings settings;

  /** How often each spelling of a plain number occurs, in the order of first appearance. */
  final Map<String, Integer> numerals = new LinkedHashMap<>();

  /** The same for all other cells that are not unknown. */
  final Map<String, Integer> words = new LinkedHashMap<>();

  /** How often each number occurs that may stand for unknown. */
  final Map<Double, Integer> sentinels = new TreeMap<>();

  /** All the other plain numbers. */
  final DoubleSummaryStatistics ordinary = new DoubleSummaryStatistics();

  final ContentDetector contents;
  long blanks;
  long numbers;
  long texts;
  long elapsed;
  boolean leadingZeros;
  boolean fractions;
  boolean sets;
  boolean places;
  private long filled;

  Profile(FileSettings settings, Attachments attachments) {
    contents = new ContentDetector(attachments);
    this.settings = settings;
  }

  /** Profiles some columns in one pass, and tells the progress of it. */
  public static Map<Integer, Profile> of(
      Sheet sheet, Collection<Integer> columns, FileSettings settings, Progress progress) {
    Map<Integer, Profile> profiles = new LinkedHashMap<>();
    columns.forEach(column -> profiles.put(column, new Profile(settings, sheet.attachments())));
    AtomicLong rows = new AtomicLong();
    sheet.forEach(
        row -> {
          progress.report("Reading", rows.incrementAndGet(), -1);
          if (row.fault().isEmpty()) {
            profiles.forEach(
                (column, profile) -> {
                  profile.add(row.cell(column));
                  profile.elapsed +=
                      !row.traits().isEmpty() && row.traits().get(column) == Row.Trait.HOURS
                          ? 1
                          : 0;
                });
          }
        });
    return profiles;
  }

  public boolean isBlank() {
    return filled == 0;
  }

  /** The spellings of all cells that are not unknown. */
  public Stream<String> spellings() {
    return Stream.concat(numerals.keySet().stream(), words.keySet().stream());
  }

  /** The spellings of each value, the commonest first. A set counts by its members. */
  public List<List<String>> values(UnaryOperator<String> key) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    spellings()
        .forEach(
            spelling -> {
              List<String> parts = CellText.parts(spelling);
              if (parts.size() == 1 || parts.stream().anyMatch(part -> count(part) == 0)) {
                groups.computeIfAbsent(key.apply(spelling), any -> new ArrayList<>()).add(spelling);
              }
            });
    Comparator<String> commonest =
        Comparator.comparing((String spelling) -> -count(spelling))
            .thenComparing(spelling -> !spelling.equals(Symbols.key(spelling)))
            .thenComparing(String::length)
            .thenComparing(Comparator.reverseOrder());
    groups.values().forEach(group -> group.sort(commonest));
    return List.copyOf(groups.values());
  }

  /** From the least to the greatest of the numbers in its spellings. */
  public Optional<Type.Range> span() {
    DoubleSummaryStatistics all = DoubleStream.of(NumberReader.values(this)).summaryStatistics();
    return all.getCount() == 0
        ? Optional.empty()
        : Optional.of(new Type.Range(all.getMin(), all.getMax()));
  }

  /** The spellings that are no plain numbers, less the words for missing. */
  List<String> measured() {
    return words.keySet().stream().filter(word -> !MissingWords.isNoMeasurement(word)).toList();
  }

  /** About how many cells have one of those, and pass a test. */
  double cells(Predicate<String> test) {
    double counted = words.values().stream().mapToLong(Integer::longValue).sum();
    return counted == 0
        ? 0
        : measured().stream().filter(test).mapToLong(this::count).sum() * texts / counted;
  }

  /** About how many cells hold a value. */
  double known() {
    return numbers + cells(any -> true);
  }

  /** Whether it has more spellings than were counted. */
  boolean overflows() {
    return numerals.size() >= DISTINCT || words.size() >= DISTINCT;
  }

  /** Whether it holds plain numbers alone, each of which occurs so often on average. */
  boolean repeatsNumbers(int times) {
    return numbers > 0
        && measured().isEmpty()
        && !overflows()
        && numbers
            >= (long) times * numerals.keySet().stream().map(Numbers::canonical).distinct().count();
  }

  void add(String cell) {
    blanks += cell.isEmpty() ? 1 : 0;
    filled += cell.isEmpty() ? 0 : 1;
    if (settings.isUnknown(cell) || cell.equals("*")) {
      return;
    } else if (cell.length() > Limits.CELL_CHARS) {
      contents.add(cell);
      texts++;
    } else if (Cells.isJson(cell)) {
      addRegion(cell);
    } else if (!addNumeral(cell)) {
      if (!MissingWords.isNeverAValue(cell)) {
        contents.add(cell);
      }
      sets |= cell.startsWith("[") && CODES.matcher(cell).matches();
      addWord(cell);
    }
  }

  private boolean addNumeral(String cell) {
    Numbers.Readings readings = Numbers.read(cell);
    if (readings.isNumber()) {
      double number = readings.under(Numbers.Mark.POINT);
      numbers++;
      leadingZeros |= Numbers.isCode(cell);
      fractions |= number != Math.rint(number);
      if (Sentinels.isUsual(number)) {
        sentinels.merge(number, 1, Integer::sum);
      } else {
        ordinary.accept(number);
      }
      if (numerals.size() < DISTINCT) {
        numerals.merge(cell, 1, Integer::sum);
      }
    }
    return readings.isNumber();
  }

  private void addWord(String cell) {
    texts++;
    if (words.size() < DISTINCT) {
      words.merge(cell, 1, Integer::sum);
    }
  }

  private void addRegion(String cell) {
    try {
      Value region = ValueJson.read(Json.read(cell, JsonNode.class));
      for (Value part : region instanceof Value.OneOf set ? set.points() : List.of(region)) {
        sets |= part instanceof Value.Items;
        places |= part instanceof Value.Place;
        if (!(part instanceof Value.Any
            || (part instanceof Value.Real && addNumeral(part.toString())))) {
          addWord(part.toString());
        }
      }
    } catch (InputException refusedLater) {
      // Reading the cases names its row.
    }
  }

  private int count(String spelling) {
    return numerals.getOrDefault(spelling, 0) + words.getOrDefault(spelling, 0);
  }
}
