package dev.precedent.inference.readers;

import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.ItemText;
import dev.precedent.model.words.Spelling;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sets and lists: arrays, and a solution whose cells hold several items that recur. */
final class ItemReader {
  private static final Pattern PLAN =
      Pattern.compile("(?i).*(step|plan|procedure|sequence|route|protocol|instruction).*");
  private static final Pattern ARRAY = Pattern.compile("(?s)\\[\\s*+[\"'{].*]");

  /** Shorter items than this, in words on average, are names and no sentences. */
  private static final double NAMES = 4;

  /** Where at least this part of the cells has several items, they may be sentences. */
  private static final double OFTEN = 0.3;

  private ItemReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    boolean arrays = profile.sets || 2 * profile.cells(ARRAY.asMatchPredicate()) > profile.texts;
    if (arrays && !column.solution()) {
      return Optional.of(
          new ColumnReading(new Type.Tags(ColumnReaders.anyText()))
              .noting(
                  column.header() + " holds arrays, taken as sets, which keep no order.",
                  new Remedy(Remedy.Action.ORDERED, column.header())));
    } else if (arrays) {
      return Optional.of(reading(column, true));
    } else if (!column.solution() || profile.spellings().anyMatch(ARRAY.asMatchPredicate())) {
      return Optional.empty();
    }
    List<List<String>> cells = cells(profile, ItemText.STEPS);
    List<List<String>> several = cells.stream().filter(each -> each.size() > 1).toList();
    if (several.isEmpty()) {
      return hasCommas(profile) ? Optional.of(reading(column, false)) : Optional.empty();
    }
    Map<String, Long> counts =
        cells.stream()
            .flatMap(each -> each.stream().distinct())
            .collect(Collectors.groupingBy(each -> each, Collectors.counting()));
    List<String> items = several.stream().flatMap(List::stream).toList();
    boolean recur =
        2 * items.stream().filter(each -> counts.getOrDefault(each, 0L) > 1).count()
            >= items.size();
    boolean often = several.size() >= OFTEN * cells.size();
    boolean names =
        items.stream().mapToInt(each -> each.split(" ", -1).length).average().orElseThrow() < NAMES;
    boolean plan = PLAN.matcher(column.header()).matches();
    return (recur && (often || (names && several.size() > 1))) || (often && plan)
        ? Optional.of(reading(column, plan || isOrdered(several)))
        : Optional.empty();
  }

  static Type.Tags type(boolean ordered) {
    return new Type.Tags(
        ColumnReaders.anyText(), ordered ? Type.Tags.Form.LIST : Type.Tags.Form.FINDINGS);
  }

  private static ColumnReading reading(FileColumn column, boolean ordered) {
    return new ColumnReading(type(ordered))
        .noting(
            column.header()
                + (ordered
                    ? " is taken as a list, whose order counts."
                    : " is taken as a set, which keeps no order."),
            new Remedy(ordered ? Remedy.Action.UNORDERED : Remedy.Action.ORDERED, column.header()));
  }

  /**
   * A comma parts items only where most of them also stand alone: "fracture, left" is one class.
   */
  private static boolean hasCommas(Profile profile) {
    Set<String> alone = profile.spellings().map(Spelling::fold).collect(Collectors.toSet());
    List<List<String>> several =
        cells(profile, Pattern.compile(",(?!\\d)")).stream()
            .filter(each -> each.size() > 1)
            .toList();
    return several.size() > 1
        && several.stream()
                .flatMap(List::stream)
                .mapToInt(each -> alone.contains(each) ? 1 : 0)
                .average()
                .orElseThrow()
            > 0.6;
  }

  /** An order shows in cells of three items or more that are not sorted, yet agree on it. */
  private static boolean isOrdered(List<List<String>> cells) {
    Set<List<String>> pairs = new HashSet<>();
    cells.forEach(
        cell ->
            IntStream.range(1, cell.size()).forEach(i -> pairs.add(cell.subList(i - 1, i + 1))));
    long reversed =
        pairs.stream().filter(pair -> pairs.contains(List.of(pair.get(1), pair.get(0)))).count();
    return cells.stream().mapToInt(List::size).average().orElseThrow() >= 3
        && pairs.stream().anyMatch(pair -> pair.get(0).compareTo(pair.get(1)) >= 0)
        && 4 * reversed < pairs.size();
  }

  private static List<List<String>> cells(Profile profile, Pattern separator) {
    return profile
        .spellings()
        .map(
            cell ->
                ItemText.split(cell, separator).stream()
                    .map(Spelling::fold)
                    .filter(each -> !each.isEmpty())
                    .toList())
        .toList();
  }
}
