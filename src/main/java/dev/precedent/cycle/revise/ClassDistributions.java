package dev.precedent.cycle.revise;

import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.statistics.Bins;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** How the values of some cases spread over their classes. Threads may share it. */
public final class ClassDistributions {
  private static final int PARTS = 6;

  /** Each case's class, from 0. */
  final int[] labels;

  final int classes;

  private final List<Neighbour> cases;
  private final Map<String, Spread> spreads = new ConcurrentHashMap<>();

  /** Keeps those of one snapshot, for as long as problems are asked of it. */
  public static final class Latest {
    ClassDistributions of(CaseBase base, Supplier<ClassDistributions> make) {
      return base.derived(this, ClassDistributions.class, make);
    }
  }

  ClassDistributions(Vocabulary vocabulary, List<Neighbour> cases) {
    this.cases = cases;
    Map<Object, Integer> seen = new HashMap<>();
    Function<Neighbour, Object> label =
        each ->
            vocabulary.categories().stream()
                .map(attribute -> each.value(attribute.name()))
                .toList();
    if (!vocabulary.hasClasses()) {
      Attribute first =
          (vocabulary.composites().isEmpty() ? vocabulary.solution() : vocabulary.composites())
              .get(0);
      Bins bins = new Bins(first.type(), Neighbour.values(cases, first.name()), PARTS);
      label = each -> bins.of(each.value(first.name()));
    }
    labels =
        cases.stream()
            .map(label)
            .mapToInt(key -> seen.computeIfAbsent(key, any -> seen.size()))
            .toArray();
    classes = seen.size();
  }

  Spread of(Attribute attribute) {
    return spreads.computeIfAbsent(attribute.name(), any -> new Spread(attribute));
  }

  /** Each case's bin of one attribute, and the chance of each bin in each class. */
  final class Spread {
    final Bins bins;
    final int[] own;
    final double[][] byClass;

    private Spread(Attribute attribute) {
      bins = new Bins(attribute.type(), Neighbour.values(cases, attribute.name()), PARTS);
      own = bins.assigned();
      byClass = new double[classes][bins.count()];
      double[] overall = new double[bins.count()];
      Arrays.fill(overall, 0.5);
      for (int i = 0; i < own.length; i++) {
        if (own[i] >= 0) {
          byClass[labels[i]][own[i]]++;
          overall[own[i]]++;
        }
      }
      // Each class has one more case, which is spread as all cases are.
      double all = DoubleStream.of(overall).sum();
      for (double[] counts : byClass) {
        double total = DoubleStream.of(counts).sum() + 1;
        Arrays.setAll(counts, bin -> (counts[bin] + overall[bin] / all) / total);
      }
    }
  }
}
