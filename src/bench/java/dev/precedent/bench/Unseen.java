package dev.precedent.bench;

import static java.util.stream.Collectors.joining;

import dev.precedent.Internals;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** Novelty, with each class hidden in turn. Folds 3 to 9 are learned from, and 0 to 2 arrive. */
final class Unseen {
  /**
   * The four that its settings were first chosen on, and the wider sets with three classes or more.
   */
  private static final List<String> SETS =
      List.of(
          "dermatology",
          "segment",
          "soybean",
          "steel-plates",
          "balance-scale",
          "car",
          "cmc",
          "column3c",
          "ecoli",
          "glass",
          "primary-tumor");

  private Unseen() {}

  static PublicSet.Split split(PublicSet set) {
    List<PublicSet.Split> folds = set.splits(10);
    Function<List<PublicSet.Split>, List<Case>> joined =
        some -> some.stream().flatMap(each -> each.held().stream()).toList();
    return new PublicSet.Split(
        joined.apply(folds.subList(3, 10)), joined.apply(folds.subList(0, 3)));
  }

  static void areas(Predicate<String> wanted) throws IOException {
    for (String name : SETS.stream().filter(each -> wanted.test("novelty " + each)).toList()) {
      try (PublicSet set = new PublicSet(name)) {
        PublicSet.Split split = split(set);
        List<double[]> figures = new ArrayList<>();
        for (Values hidden : split.held().stream().map(Case::solution).distinct().toList()) {
          set.with(
              "",
              split.seen().stream().filter(each -> !each.solution().equals(hidden)).toList(),
              reasoner -> {
                double before = area(reasoner, split.held(), hidden);
                reasoner.learn();
                ToDoubleFunction<Double> alarms =
                    missing -> {
                      SplittableRandom random = new SplittableRandom(1);
                      return split.held().stream()
                          .filter(each -> !each.solution().equals(hidden))
                          .mapToInt(
                              each ->
                                  reasoner
                                          .dryRun(
                                              Networks.thinned(
                                                      each,
                                                      Internals.domain(reasoner),
                                                      missing,
                                                      random)
                                                  .problem()
                                                  .known())
                                          .unusual()
                                          .isEmpty()
                                      ? 0
                                      : 100)
                          .average()
                          .orElseThrow();
                    };
                figures.add(
                    new double[] {
                      before,
                      area(reasoner, split.held(), hidden),
                      alarms.applyAsDouble(0.0),
                      alarms.applyAsDouble(0.5)
                    });
              });
        }
        IntToDoubleFunction mean =
            column -> figures.stream().mapToDouble(row -> row[column]).average().orElseThrow();
        Patterns.print(
            "| %s | %.3f | %.3f | %.1f%% | %.1f%% |",
            name,
            mean.applyAsDouble(0),
            mean.applyAsDouble(1),
            mean.applyAsDouble(2),
            mean.applyAsDouble(3));
      }
    }
  }

  static void newClasses() throws IOException {
    try (PublicSet set = new PublicSet("segment")) {
      PublicSet.Split split = split(set);
      for (Values hidden :
          Stream.concat(
                  split.held().stream().map(Case::solution).distinct(), Stream.of(Values.NONE))
              .toList()) {
        set.with(
            "",
            split.seen().stream().filter(each -> !each.solution().equals(hidden)).toList(),
            reasoner -> {
              reasoner.learn();
              Set<String> members = new HashSet<>();
              for (Case each : split.held()) {
                String id = reasoner.solve(each.problem().known()).id();
                members.addAll(each.solution().equals(hidden) ? List.of(id) : List.of());
              }
              Set<String> proposed =
                  reasoner.maintenance().maintain(Maintenance.Mode.PREVIEW).proposals().stream()
                      .filter(each -> each.operation().equals("newclass"))
                      .map(each -> each.cases().get(0))
                      .collect(Collectors.toSet());
              Patterns.print(
                  "Hidden: %s. Groups: %s",
                  hidden,
                  reasoner.novelties().groups().stream()
                      .filter(group -> group.decisions().size() > 4)
                      .map(
                          group ->
                              group.decisions().stream().filter(members::contains).count()
                                  + " of "
                                  + group.decisions().size()
                                  + (proposed.contains(group.id()) ? ", proposed" : ""))
                      .collect(joining("; ")));
            });
      }
    }
  }

  private static double area(Reasoner reasoner, List<Case> held, Values hidden) {
    double[] ranks =
        new NaturalRanking()
            .rank(
                held.stream()
                    .mapToDouble(each -> reasoner.dryRun(each.problem().known()).novelty())
                    .toArray());
    double[] own =
        IntStream.range(0, ranks.length)
            .filter(i -> held.get(i).solution().equals(hidden))
            .mapToDouble(i -> ranks[i])
            .toArray();
    return (StatUtils.sum(own) - own.length * (own.length + 1) / 2.0)
        / own.length
        / (ranks.length - own.length);
  }
}
