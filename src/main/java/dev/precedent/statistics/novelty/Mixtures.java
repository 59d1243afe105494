package dev.precedent.statistics.novelty;

import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.stat.StatUtils;

/** A mixture for each class that has enough cases. */
final class Mixtures {
  static final int LEAST_CASES = 5;

  /** A class that someone has named since the learning is known from so many cases on. */
  private static final int LEAST_NAMED = 2;

  private static final int CASES_A_COMPONENT = 100;

  /** A covariance needs about so many for each of its numbers. */
  private static final int CASES_A_NUMBER = 10;

  private static final int MOST_COMPONENTS = 4;
  private static final int MOST_CLASSES = 100;
  private static final int TURNS = 8;

  final Space space;

  /** Those of classes that are still too small, too. */
  final List<Tally> tallies;

  private final List<Component> components;

  /**
   * How a point fares.
   *
   * @param surprise under the component that suits it best, less what is usual for the attributes
   *     that it gives
   * @param doubt minus the log of one plus the lead of that component over those of any other class
   */
  record Fit(double surprise, double doubt, Component best) {}

  Mixtures(Space space, List<Tally> tallies) {
    this(space, tallies, any -> LEAST_CASES);
  }

  private Mixtures(Space space, List<Tally> tallies, ToIntFunction<Values> least) {
    this.space = space;
    this.tallies = tallies;
    components =
        tallies.stream()
            .filter(each -> each.count() >= least.applyAsInt(each.label()))
            .map(Component::new)
            .toList();
  }

  /** Whether they were surely made without any case of a class. */
  boolean lack(Values label) {
    return tallies.stream().noneMatch(each -> each.label().equals(label))
        && tallies.stream().map(Tally::label).distinct().count() < MOST_CLASSES;
  }

  static Mixtures of(Vocabulary vocabulary, Similarity similarity, List<Case> cases) {
    Space space = Space.of(similarity, cases.stream().map(Case::problem).toList());
    return new Mixtures(
        space,
        byClass(space, vocabulary, cases).entrySet().stream()
            .sorted(Comparator.comparingInt(each -> -each.getValue().size()))
            .limit(MOST_CLASSES)
            .flatMap(each -> split(Tally.empty(each.getKey(), space), each.getValue()).stream())
            .toList());
  }

  /** Each further case joins the nearest component of its class, or begins one for a new class. */
  Mixtures plus(Vocabulary vocabulary, List<Case> cases) {
    List<Tally> next = new ArrayList<>(tallies);
    byClass(space, vocabulary, cases)
        .forEach(
            (label, points) -> {
              List<Tally> own =
                  tallies.stream().filter(each -> each.label().equals(label)).toList();
              next.removeIf(each -> each.label().equals(label));
              if (own.isEmpty()) {
                next.add(Tally.empty(label, space).plus(points));
              } else {
                List<List<Space.Point>> shares = shares(own, points);
                IntStream.range(0, own.size())
                    .forEach(i -> next.add(own.get(i).plus(shares.get(i))));
              }
            });
    return new Mixtures(space, next, label -> lack(label) ? LEAST_NAMED : LEAST_CASES);
  }

  /** Empty if no class has enough cases. */
  Optional<Fit> fit(Space.Point point) {
    int[] known =
        IntStream.range(0, point.numbers().length)
            .filter(i -> !Double.isNaN(point.numbers()[i]))
            .toArray();
    Component best = null;
    double least = Double.POSITIVE_INFINITY;
    double rival = Double.POSITIVE_INFINITY;
    double usual = 0;
    double cases = 0;
    for (Component component : components) {
      Component.Surprise surprise = component.surprise(point, known);
      if (best != null && !best.tally.label().equals(component.tally.label())) {
        rival = Math.min(rival, Math.max(least, surprise.actual()));
      }
      best = best == null || surprise.actual() < least ? component : best;
      least = Math.min(least, surprise.actual());
      usual += component.tally.count() * surprise.expected();
      cases += component.tally.count();
    }
    return best == null
        ? Optional.empty()
        : Optional.of(
            new Fit(
                least - usual / cases,
                Double.isFinite(rival) ? -StrictMath.log1p(rival - least) : 0,
                best));
  }

  private static Map<Values, List<Space.Point>> byClass(
      Space space, Vocabulary vocabulary, List<Case> cases) {
    return cases.stream()
        .collect(
            Collectors.groupingBy(
                each -> vocabulary.classOf(each.solution()),
                LinkedHashMap::new,
                Collectors.mapping(
                    each -> space.point(each.problem(), vocabulary), Collectors.toList())));
  }

  /**
   * By k-means. It begins with equal shares of the cases, in the order of their distance from the
   * outermost.
   */
  private static List<Tally> split(Tally empty, List<Space.Point> points) {
    Tally whole = empty.plus(points);
    int count =
        Math.min(
            MOST_COMPONENTS,
            points.size() / Math.max(CASES_A_COMPONENT, CASES_A_NUMBER * whole.sums().length));
    if (count < 2) {
      return List.of(whole);
    }
    Tally edge =
        empty.plus(List.of(Collections.max(points, Comparator.comparingDouble(whole::distance))));
    List<Space.Point> sorted =
        points.stream().sorted(Comparator.comparingDouble(edge::distance)).toList();
    List<Tally> parts =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    empty.plus(
                        sorted.subList(i * sorted.size() / count, (i + 1) * sorted.size() / count)))
            .toList();
    for (int turn = 0; turn < TURNS; turn++) {
      parts =
          shares(parts, points).stream()
              .filter(share -> share.size() >= LEAST_CASES)
              .map(empty::plus)
              .toList();
    }
    return parts;
  }

  private static List<List<Space.Point>> shares(List<Tally> centres, List<Space.Point> points) {
    List<List<Space.Point>> shares =
        Stream.<List<Space.Point>>generate(ArrayList::new).limit(centres.size()).toList();
    for (Space.Point point : points) {
      double[] distances = centres.stream().mapToDouble(centre -> centre.distance(point)).toArray();
      shares.get(Math.max(0, ArrayUtils.indexOf(distances, StatUtils.min(distances)))).add(point);
    }
    return shares;
  }
}
