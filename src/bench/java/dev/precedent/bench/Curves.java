package dev.precedent.bench;

import static java.util.stream.Collectors.joining;

import dev.precedent.Internals;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.classifiers.Classifier;
import weka.classifiers.functions.Logistic;
import weka.classifiers.trees.RandomForest;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Prints the learning curves of docs/accuracy.md, for the sizes and sets whose names a pattern
 * finds. Each draw takes some cases at random, and is tested on up to 300 of the others.
 */
public final class Curves {
  private static final int TESTS = 300;

  private Curves() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    Map<Integer, List<double[]>> bySize = new TreeMap<>();
    for (String name : Stream.concat(Accuracy.CLASSES.stream(), Accuracy.WIDER.stream()).toList()) {
      List<Integer> sizes =
          Stream.of(15, 30, 100, 300).filter(size -> wanted.test(size + " " + name)).toList();
      if (sizes.isEmpty()) {
        continue;
      }
      try (PublicSet set = new PublicSet(name)) {
        List<Case> cases = set.cases();
        for (int size : sizes.stream().filter(each -> each + 100 <= cases.size()).toList()) {
          List<double[]> draws = new ArrayList<>();
          for (int seed = 0; seed < Integer.getInteger("draws", 10); seed++) {
            List<Case> order = new ArrayList<>(cases);
            Collections.shuffle(order, new Random(seed));
            draws.add(
                draw(
                    set,
                    order.subList(0, size),
                    order.subList(size, Math.min(order.size(), size + TESTS))));
          }
          bySize
              .computeIfAbsent(size, any -> new ArrayList<>())
              .add(print(name + ", " + size, draws));
        }
      }
    }
    System.out.println(
        "\n"
            + "| Cases | Authored | Learned | Weka, forest | Weka, logistic | Foretold for twice"
            + " the cases |");
    bySize.forEach((size, sets) -> print(size + ", on " + sets.size() + " sets", sets));
  }

  private static double[] print(String name, List<double[]> rows) {
    double[] means =
        IntStream.range(0, rows.get(0).length)
            .mapToDouble(i -> rows.stream().mapToDouble(each -> each[i]).average().orElseThrow())
            .toArray();
    System.out.println(
        DoubleStream.of(means)
            .mapToObj(each -> String.format(Locale.ROOT, "%.1f", 100 * each))
            .collect(joining(" | ", "| " + name + " | ", " |")));
    return means;
  }

  /**
   * Where all drawn cases have one class, there is nothing to learn, and the authored answers stay.
   */
  private static double[] draw(PublicSet set, List<Case> seen, List<Case> held) throws Exception {
    double[] figures = new double[5];
    set.with(
        "",
        seen,
        reasoner -> {
          DoubleSupplier accuracy =
              () ->
                  held.parallelStream()
                          .filter(
                              each ->
                                  PublicSet.isRight(reasoner.dryRun(each.problem().known()), each))
                          .count()
                      / (double) held.size();
          figures[0] = accuracy.getAsDouble();
          LearnReport.Outlook outlook =
              seen.stream().map(Case::solution).distinct().count() > 1
                  ? reasoner.learn().outlook()
                  : null;
          figures[1] = accuracy.getAsDouble();
          figures[4] =
              figures[1] + (1 - figures[1]) * (outlook == null ? 0 : outlook.fewerErrors());
        });
    Vocabulary vocabulary = Internals.domain(set.reasoner).vocabulary();
    Logistic logistic = new Logistic();
    // Its usual optimiser takes minutes where there are many classes and values.
    logistic.setUseConjugateGradientDescent(true);
    logistic.setMaxIts(200);
    figures[2] = peer(new RandomForest(), vocabulary, seen, held);
    figures[3] = peer(logistic, vocabulary, seen, held);
    return figures;
  }

  private static double peer(
      Classifier model, Vocabulary vocabulary, List<Case> seen, List<Case> held) throws Exception {
    List<Values> all =
        Stream.concat(seen.stream(), held.stream())
            .map(each -> each.problem().with(each.solution().known()))
            .toList();
    List<Feature> features =
        Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
            .flatMap(each -> Feature.find(each, all).stream())
            .toList();
    ArrayList<weka.core.Attribute> columns = new ArrayList<>();
    for (Feature feature : features) {
      columns.add(
          feature.isCategory() || vocabulary.inSolution(feature.attribute())
              ? new weka.core.Attribute(
                  feature.name(),
                  IntStream.rangeClosed(0, Math.max(1, feature.codes().size()))
                      .mapToObj(Integer::toString)
                      .toList())
              : new weka.core.Attribute(feature.name()));
    }
    Instances data = new Instances("cases", columns, all.size());
    data.setClassIndex(columns.size() - 1);
    all.forEach(
        each ->
            data.add(
                new DenseInstance(
                    1,
                    features.stream()
                        .mapToDouble(feature -> feature.read(each.get(feature.name())))
                        .toArray())));
    model.buildClassifier(new Instances(data, 0, seen.size()));
    int right = 0;
    for (Instance each : data.subList(seen.size(), all.size())) {
      right += model.classifyInstance(each) == each.classValue() ? 1 : 0;
    }
    return (double) right / held.size();
  }
}
