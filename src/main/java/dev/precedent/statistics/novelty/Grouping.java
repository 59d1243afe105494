package dev.precedent.statistics.novelty;

import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Groups novel problems by a fuzzy similarity: two belong together to the degree 2^-(d/r), where d
 * is their distance and r the mean of their distances to the nearest known case. A group is a class
 * of the max-min closure, cut at one half.
 */
public final class Grouping {
  private static final double CUT = 0.5;

  /** So many cases of the nearest class stand against a group. */
  private static final int RIVALS = 500;

  private final Novelty novelty;
  private final CaseBase base;
  private final Vocabulary vocabulary;
  private final Mixtures mixtures;
  private final List<Case> problems;

  /** By problem, each time that it was asked. */
  private final Map<Values, List<Case>> repeats;

  private final double[][] degrees;

  private Grouping(Novelty novelty, CaseBase base, Similarity similarity, List<Case> asked) {
    this.novelty = novelty;
    this.base = base;
    repeats =
        asked.stream()
            .collect(Collectors.groupingBy(Case::problem, LinkedHashMap::new, Collectors.toList()));
    problems = repeats.values().stream().map(same -> same.get(0)).toList();
    vocabulary = base.vocabulary();
    mixtures = novelty.at(base);
    List<Values> derived =
        problems.stream().map(each -> vocabulary.derive(each.problem())).toList();
    double[] reach =
        problems.stream().mapToDouble(each -> distance(base, similarity, each)).toArray();
    degrees =
        IntStream.range(0, reach.length)
            .parallel()
            .mapToObj(
                i -> {
                  Comparison comparison = similarity.against(derived.get(i));
                  return IntStream.range(0, reach.length)
                      .mapToDouble(
                          j ->
                              Math.pow(
                                  2,
                                  -2
                                      * (1 - comparison.score(derived.get(j)))
                                      / (reach[i] + reach[j])))
                      .toArray();
                })
            .toArray(double[][]::new);
  }

  /**
   * The groups of two or more, the largest first. Each problem has its decision's id. One that
   * cases have since made familiar is left out. A repeat is listed, but is no further evidence.
   */
  public static List<NovelGroup> of(
      Novelty novelty,
      double threshold,
      CaseBase base,
      Similarity similarity,
      List<Case> problems) {

    List<Case> novel =
        problems.stream()
            .filter(
                each ->
                    novelty
                        .read(base, each.problem(), distance(base, similarity, each))
                        .filter(reading -> reading.novelty() >= threshold)
                        .isPresent())
            .toList();
    return new Grouping(novelty, base, similarity, novel).groups();
  }

  /** The groups, each with those of some open problems that resemble it most. */
  public static List<NovelGroup> withAlike(
      List<NovelGroup> groups, CaseBase base, Similarity similarity, List<Case> open) {
    Map<String, String> groupOf = new HashMap<>();
    groups.forEach(group -> group.decisions().forEach(id -> groupOf.put(id, group.id())));
    Map<String, Values> members = new LinkedHashMap<>();
    open.stream()
        .filter(each -> groupOf.containsKey(each.id()))
        .forEach(each -> members.put(each.id(), base.vocabulary().derive(each.problem())));
    Map<String, List<String>> alike = new HashMap<>();
    for (Case each : open) {
      if (!groupOf.containsKey(each.id())) {
        Comparison comparison = similarity.against(base.vocabulary().derive(each.problem()));
        members.entrySet().stream()
            .map(member -> Map.entry(member.getKey(), comparison.score(member.getValue())))
            .max(Map.Entry.comparingByValue())
            .filter(nearest -> 1 - nearest.getValue() < distance(base, similarity, each))
            .map(nearest -> groupOf.get(nearest.getKey()))
            .ifPresent(
                group -> alike.computeIfAbsent(group, any -> new ArrayList<>()).add(each.id()));
      }
    }
    return groups.stream()
        .map(group -> group.resembledBy(alike.getOrDefault(group.id(), List.of())))
        .toList();
  }

  private static double distance(CaseBase base, Similarity similarity, Case problem) {
    return base.nearest(new Query(problem.problem(), 1, similarity)).stream()
        .mapToDouble(each -> 1 - each.similarity())
        .findFirst()
        .orElse(0);
  }

  private List<NovelGroup> groups() {
    List<NovelGroup> groups = new ArrayList<>();
    BitSet taken = new BitSet();
    for (int first = 0; first < problems.size(); first = taken.nextClearBit(first)) {
      List<Integer> members = new ArrayList<>(List.of(first));
      taken.set(first);
      for (int next = 0; next < members.size(); next++) {
        int one = members.get(next);
        for (int other = taken.nextClearBit(0);
            other < problems.size();
            other = taken.nextClearBit(other + 1)) {
          if (Math.min(degrees[one][other], degrees[other][one]) >= CUT) {
            taken.set(other);
            members.add(other);
          }
        }
      }
      if (members.size() > 1) {
        groups.add(describe(members));
      }
    }
    groups.sort(Comparator.comparingInt(group -> -group.decisions().size()));
    return groups;
  }

  private NovelGroup describe(List<Integer> members) {
    Map<Integer, Double> belonging =
        members.stream()
            .collect(
                Collectors.toMap(
                    i -> i, i -> members.stream().mapToDouble(j -> degrees[i][j]).sum()));
    List<Case> typical =
        members.stream()
            .sorted(Comparator.comparingDouble(i -> -belonging.getOrDefault(i, 0.0)))
            .map(problems::get)
            .toList();
    List<Space.Point> points = typical.stream().map(this::point).toList();
    Component best = mixtures.fit(points.get(0)).orElseThrow().best();
    Values label = best.tally.label();
    Filter ofClass =
        new Filter(
            0,
            row ->
                new Value.Flag(
                    label.known().entrySet().stream()
                        .allMatch(each -> row.apply(each.getKey()).equals(each.getValue()))),
            null);
    List<Space.Point> all =
        base.sample(RIVALS, ofClass).stream().map(each -> point(each.toCase())).toList();
    // Against the whole class, any of its own modes would pass for a new one.
    List<Space.Point> own =
        all.stream().filter(each -> mixtures.fit(each).orElseThrow().best().equals(best)).toList();
    List<Space.Point> rivals = own.size() >= points.size() ? own : all;
    double saving =
        rivals.isEmpty()
            ? 0
            : MessageLength.of(
                    mixtures.space,
                    List.of(Stream.concat(rivals.stream(), points.stream()).toList()))
                - MessageLength.of(mixtures.space, List.of(rivals, points));
    List<double[]> excesses = points.stream().map(best::excesses).toList();
    double[] usual = new double[excesses.get(0).length];
    Arrays.setAll(
        usual,
        i -> StatUtils.percentile(excesses.stream().mapToDouble(each -> each[i]).toArray(), 50));
    return new NovelGroup(
        typical.get(0).id(),
        typical.stream()
            .flatMap(each -> repeats.getOrDefault(each.problem(), List.of()).stream())
            .map(Case::id)
            .toList(),
        List.of(),
        Numbers.significant(saving, 4),
        label,
        typical
            .get(0)
            .problem()
            .only(novelty.unusual(usual).stream().map(vocabulary::require).toList()));
  }

  private Space.Point point(Case each) {
    return mixtures.space.point(each.problem(), vocabulary);
  }
}
