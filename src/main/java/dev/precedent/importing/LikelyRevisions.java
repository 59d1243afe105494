package dev.precedent.importing;

import dev.precedent.formats.Entry;
import dev.precedent.model.Case;
import dev.precedent.store.CaseTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the rows without an id that are probably stored cases, mended. Such a row differs in few
 * values from a case that the file no longer has.
 */
final class LikelyRevisions {
  /** So many of the latest cases are looked at. */
  private static final int CANDIDATES = 50_000;

  /** So many rows that share some values are compared with a case. */
  private static final int ALIKE = 50;

  /** From so many cases, and so many values, one differing value can be told from chance. */
  private static final int LEAST_CASES = 30;

  private static final int LEAST_VALUES = 5;
  private static final int SAMPLE = 2_000;

  private final List<String> names;
  private final List<Case> stored;

  /** A stored case, and the attributes in which a row differs from it. */
  record Match(Case stored, List<String> differing) {}

  /**
   * For one file.
   *
   * @param names the attributes that it has columns for
   */
  LikelyRevisions(List<String> names, CaseTable cases) {
    this.names = names;
    stored = cases.latestUnnamed(CANDIDATES);
  }

  /**
   * By their places. Where a file repeats most stored rows, one that it lacks was mended or
   * dropped. Any other file may well have new cases like old ones, unless the old ones are never
   * that alike.
   *
   * @param repeated tells the stored cases that the file still has
   */
  Map<Integer, Match> among(UnnamedRows fresh, Predicate<Case> repeated) {
    List<Case> missing = stored.stream().filter(repeated.negate()).toList();
    int present = stored.size() - missing.size();
    boolean reissued =
        present > 0 && 2 * present >= Math.min(stored.size(), present + fresh.count());
    if (reissued) {
      return match(fresh::forEach, missing, Math.max(1, names.size() / 4));
    }
    return stored.size() >= LEAST_CASES && names.size() >= LEAST_VALUES && areNeverAlike()
        ? match(fresh::forEach, missing, 1)
        : Map.of();
  }

  private boolean areNeverAlike() {
    List<Case> sample = stored.subList(0, Math.min(SAMPLE, stored.size()));
    List<Entry> rows =
        IntStream.range(0, sample.size()).mapToObj(i -> new Entry(i, sample.get(i))).toList();
    return match(
                    each ->
                        IntStream.range(0, rows.size()).forEach(i -> each.accept(rows.get(i), i)),
                    sample,
                    1)
                .size()
            * 200L
        <= sample.size();
  }

  /** Two that differ in at most n values agree in one of n + 1 bands of them. */
  private Map<Integer, Match> match(
      Consumer<ObjIntConsumer<Entry>> rows, List<Case> cases, int most) {
    if (cases.isEmpty()) {
      return Map.of();
    }
    Map<List<Object>, List<Case>> byBand = new HashMap<>();
    cases.forEach(
        each ->
            bands(each, most + 1)
                .forEach(
                    band -> byBand.computeIfAbsent(band, any -> new ArrayList<>(1)).add(each)));
    // A case goes to the first of the rows that are nearest to it.
    Map<String, Map.Entry<Integer, Match>> nearest = new HashMap<>();
    rows.accept(
        (row, place) ->
            bands(row.value(), most + 1)
                .flatMap(band -> byBand.getOrDefault(band, List.of()).stream().limit(ALIKE))
                .filter(each -> !each.id().equals(row.value().id()))
                .map(
                    each ->
                        new Match(
                            each,
                            names.stream()
                                .filter(name -> !each.get(name).equals(row.value().get(name)))
                                .toList()))
                .filter(
                    each ->
                        each.differing.size() <= most && 2 * each.differing.size() <= names.size())
                .min(Comparator.comparingInt(each -> each.differing.size()))
                .ifPresent(
                    each ->
                        nearest.merge(
                            each.stored.id(),
                            Map.entry(place, each),
                            (first, later) ->
                                each.differing.size() < first.getValue().differing.size()
                                    ? later
                                    : first)));
    return nearest.values().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private Stream<List<Object>> bands(Case of, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            band ->
                List.of(
                    band,
                    IntStream.iterate(band, i -> i < names.size(), i -> i + count)
                        .map(i -> of.get(names.get(i)).hashCode())
                        .reduce(0, (sum, each) -> 1_000_003 * sum + each)));
  }
}
