package dev.precedent.inference;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.formats.Attachments;
import dev.precedent.formats.Cells;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.codecs.ValueJson;
import dev.precedent.model.vocabulary.Symbols;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one column of a file holds. */
final class Profile {
  /** Past this many spellings, new ones are no longer counted. */
  static final int DISTINCT = 2_000;

  private static final Pattern WITH_UNIT =
      Pattern.compile(
          "([$€£¥])\\s?[+-]?[\\d.,]+|[+-]?[\\d.,]+(?:\\s?([%$€£¥]|°[CF]?)|\\s(\\p{L}[\\p{L}/²³]{0,7}))");

  private static final Pattern CODES = Pattern.compile("\\[-?\\d[^\\[]*]");

  private final FileSettings settings;

  /** How often each spelling of a point occurs, in the order of first appearance. */
  final Map<String, Integer> spellings = new LinkedHashMap<>();

  long filled;
  long numbers;
  long texts;
  private final Map<Moments.Kind, Long> moments = new EnumMap<>(Moments.Kind.class);
  boolean codes;
  boolean fractions;
  boolean sets;
  boolean places;
  String unit = "";
  final ContentDetector contents;

  private Profile(FileSettings settings, Attachments attachments) {
    contents = new ContentDetector(attachments);
    this.settings = settings;
  }

  /** Profiles some columns in one pass, and tells the progress of it. */
  static Map<Integer, Profile> of(
      Sheet sheet, Collection<Integer> columns, FileSettings settings, Progress progress) {
    Map<Integer, Profile> profiles = new LinkedHashMap<>();
    columns.forEach(column -> profiles.put(column, new Profile(settings, sheet.attachments())));
    AtomicLong rows = new AtomicLong();
    sheet.forEach(
        row -> {
          progress.report("Reading", rows.incrementAndGet(), -1);
          if (row.fault().isEmpty()) {
            profiles.forEach((column, profile) -> profile.add(row.cell(column)));
          }
        });
    return profiles;
  }

  /**
   * Whether the column is meant as numbers. A few cells that are not do not make it a category:
   * they are then refused by row, rather than silently spoiling the column.
   */
  boolean isNumeric() {
    long distinct = spellings.keySet().stream().filter(this::isNumber).count();
    boolean mostly =
        numbers > texts && (texts <= 1 || texts * 20 <= numbers || distinct > 10 || fractions);
    return mostly && (!codes || fractions);
  }

  /** What the column holds, if most of its cells are dates or times. */
  Optional<Moments.Kind> moment() {
    long count = moments.values().stream().mapToLong(Long::longValue).sum();
    return count * 2 <= numbers + texts
        ? Optional.empty()
        : Stream.of(Moments.Kind.DATETIME, Moments.Kind.DATE, Moments.Kind.TIME)
            .filter(moments::containsKey)
            .findFirst();
  }

  /** The spellings of each value, the commonest first. A set counts by its members. */
  List<List<String>> values(boolean exactly) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (String spelling : spellings.keySet()) {
      List<String> parts = CellText.parts(spelling);
      if (parts.size() == 1 || !parts.stream().allMatch(spellings::containsKey)) {
        groups
            .computeIfAbsent(exactly ? spelling : Symbols.key(spelling), key -> new ArrayList<>())
            .add(spelling);
      }
    }
    Comparator<String> commonest =
        Comparator.comparing((String spelling) -> -spellings.getOrDefault(spelling, 0))
            .thenComparing(spelling -> !spelling.equals(Symbols.key(spelling)))
            .thenComparing(String::length)
            .thenComparing(Comparator.reverseOrder());
    groups.values().forEach(group -> group.sort(commonest));
    return List.copyOf(groups.values());
  }

  private void add(String cell) {
    filled += cell.isEmpty() ? 0 : 1;
    if (settings.isUnknown(cell) || cell.equals("*") || Cells.isSpreadsheetError(cell)) {
      return;
    } else if (cell.length() > Limits.CELL_CHARS) {
      contents.add(cell);
      texts++;
      return;
    } else if (Cells.isJson(cell)) {
      addRegion(cell);
      return;
    }
    if (unit.isEmpty() && texts < 10 && !Numbers.read(cell).isNumber()) {
      Matcher matcher = WITH_UNIT.matcher(cell);
      if (matcher.matches()) {
        unit =
            Stream.of(1, 2, 3)
                .map(matcher::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
      }
    }
    String text = CellText.withoutUnit(cell, unit);
    Numbers.Readings readings = Numbers.read(text);
    if (readings.isNumber()) {
      codes |= Numbers.isCode(text);
      fractions |= readings.under(Numbers.Mark.POINT) % 1 != 0;
    }
    boolean number = readings.isNumber() || isNumber(cell);
    if (!number && (texts < 100 || !moments.isEmpty())) {
      Moments.read(cell, Moments.Order.DMY)
          .or(() -> Moments.read(cell, Moments.Order.MDY))
          .ifPresent(found -> moments.merge(found.kind(), 1L, Long::sum));
    }
    if (!number) {
      contents.add(cell);
      sets |= CODES.matcher(cell).matches();
    }
    count(cell, number);
  }

  private void addRegion(String cell) {
    try {
      Value region = ValueJson.read(Json.read(cell, JsonNode.class));
      if (region instanceof Value.OneOf set) {
        sets |= set.points().get(0) instanceof Value.Items;
        places |= set.points().get(0) instanceof Value.Place;
        set.points().forEach(point -> count(point.toString(), point instanceof Value.Real));
      } else if (!(region instanceof Value.Any)) {
        count(region.toString(), !(region instanceof Value.Symbol));
      }
    } catch (InputException refusedLater) {
      // Reading the cases names its row.
    }
  }

  private void count(String spelling, boolean number) {
    numbers += number ? 1 : 0;
    texts += number ? 0 : 1;
    if (spellings.size() < DISTINCT || spellings.containsKey(spelling)) {
      spellings.merge(spelling, 1, Integer::sum);
    }
  }

  private boolean isNumber(String cell) {
    for (String part : CellText.parts(cell)) {
      for (String end : CellText.ends(part)) {
        if (part.isEmpty()
            || (!end.isEmpty() && !Numbers.read(CellText.withoutUnit(end, unit)).isNumber())) {
          return false;
        }
      }
    }
    return true;
  }
}
