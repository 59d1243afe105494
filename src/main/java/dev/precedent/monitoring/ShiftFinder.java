package dev.precedent.monitoring;

import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Texts;
import dev.precedent.statistics.Bins;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;

/**
 * Finds the attributes in which some problems differ from the cases, by more than chance and by
 * enough to matter.
 */
final class ShiftFinder {
  /** More problems would show nothing new. */
  static final int ENOUGH = 500;

  private static final int LEAST = 20;
  private static final int PARTS = 8;

  /** The chance that any attribute is named without cause. */
  private static final double RISK = 0.001;

  private static final double MATTERS = 0.15;

  private final List<Reference> references = new ArrayList<>();
  private final int cases;

  /** The cases' values of one attribute, and how many lie in each bin. */
  private static final class Reference {
    final Attribute attribute;
    final List<Value> values;
    final Bins bins;
    final long[] counts;

    Reference(Attribute attribute, List<Values> problems) {
      this.attribute = attribute;
      values = points(attribute, problems);
      // Dates always move on, and of a text or a picture only the lack can be told.
      boolean compared =
          attribute.type().isPlain()
              && !(attribute.type() instanceof Type.Moment)
              && !(attribute.type() instanceof Type.Tags);
      bins = new Bins(attribute.type(), compared ? values : List.of(), PARTS);
      counts = count(values);
    }

    long[] count(List<Value> some) {
      long[] found = new long[bins.count()];
      some.forEach(value -> found[bins.of(value)]++);
      return found;
    }
  }

  ShiftFinder(Vocabulary vocabulary, List<Values> problems) {
    cases = problems.size();
    vocabulary.given().stream()
        .filter(each -> vocabulary.subject().filter(each::equals).isEmpty())
        .forEach(each -> references.add(new Reference(each, problems)));
  }

  /** The greatest first. */
  List<Shift> in(List<Values> all) {
    int step = Math.max(1, all.size() / ENOUGH);
    List<Values> problems =
        IntStream.range(0, all.size() / step).mapToObj(i -> all.get(i * step)).toList();
    List<Shift> shifts = new ArrayList<>();
    for (Reference before : references) {
      String name = before.attribute.name();
      List<Value> now = points(before.attribute, problems);
      double gaps =
          gap(
              new long[] {before.values.size(), cases - before.values.size()},
              new long[] {now.size(), problems.size() - now.size()});
      if (gaps >= MATTERS) {
        shifts.add(
            new Shift(
                name,
                "missing",
                gaps,
                "%s is missing in %s of the problems, and in %s of the cases"
                    .formatted(
                        name,
                        Numbers.percent(1 - (double) now.size() / problems.size()),
                        Numbers.percent(1 - (double) before.values.size() / cases))));
      }
      double moved = gap(before.counts, before.count(now));
      if (moved >= MATTERS) {
        shifts.add(new Shift(name, "values", moved, described(before, now)));
      }
    }
    return shifts.stream().sorted(Comparator.comparingDouble(each -> -each.size())).toList();
  }

  /**
   * The total variation distance of two tallies; 0 unless a chi-squared test tells them apart, and
   * it matters even allowing for chance.
   */
  private double gap(long[] first, long[] second) {
    int[] filled = IntStream.range(0, first.length).filter(i -> first[i] + second[i] > 0).toArray();
    double one = LongStream.of(first).sum();
    double two = LongStream.of(second).sum();
    double gap =
        IntStream.of(filled).mapToDouble(i -> Math.abs(first[i] / one - second[i] / two)).sum() / 2;
    return Math.min(one, two) >= LEAST
            && gap - 1 / Math.sqrt(Math.min(one, two)) >= MATTERS
            && new ChiSquareTest()
                    .chiSquareTestDataSetsComparison(
                        IntStream.of(filled).mapToLong(i -> first[i]).toArray(),
                        IntStream.of(filled).mapToLong(i -> second[i]).toArray())
                < RISK / (2 * references.size())
        ? gap
        : 0;
  }

  private static String described(Reference before, List<Value> now) {
    String name = before.attribute.name();
    if (before.attribute.type() instanceof Type.Ordered line) {
      return "The middle half of %s is %s in the problems, and %s in the cases"
          .formatted(name, middle(line, now), middle(line, before.values));
    }
    long[] counts = before.count(now);
    int grown =
        Collections.max(
            IntStream.range(0, counts.length).boxed().toList(),
            Comparator.comparingDouble(
                i ->
                    (double) counts[i] / now.size()
                        - (double) before.counts[i] / before.values.size()));
    return "%s is %s in %s of the problems, and in %s of the cases"
        .formatted(
            name,
            grown == counts.length - 1
                ? "a rare or new value"
                : Texts.value(
                    now.stream()
                        .filter(value -> before.bins.of(value) == grown)
                        .findFirst()
                        .orElseThrow()),
            Numbers.percent((double) counts[grown] / now.size()),
            Numbers.percent((double) before.counts[grown] / before.values.size()));
  }

  private static String middle(Type.Ordered line, List<Value> values) {
    List<Value> sorted =
        values.stream().sorted(Comparator.comparingDouble(line::position)).toList();
    return Texts.value(sorted.get(sorted.size() / 4))
        + " to "
        + Texts.value(sorted.get(sorted.size() * 3 / 4));
  }

  /** Those that the attribute, as it is now, can read. */
  static List<Value> points(Attribute attribute, List<Values> problems) {
    List<Value> points = new ArrayList<>();
    for (Values problem : problems) {
      Value value = problem.get(attribute.name());
      if (value instanceof Value.Point && fits(attribute.type(), value)) {
        points.add(value);
      }
    }
    return points;
  }

  static boolean fits(Type type, Value point) {
    return type instanceof Type.Numeric
        ? point instanceof Value.Real
        : !(type instanceof Type.Ordinal ordinal)
            || ordinal.symbols().indexOf(point.toString()) >= 0;
  }
}
