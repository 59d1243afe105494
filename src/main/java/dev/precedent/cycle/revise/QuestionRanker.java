package dev.precedent.cycle.revise;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Policy;
import dev.precedent.model.Question;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/**
 * Ranks what a problem leaves unknown. Each case is weighed by how likely it makes the known
 * values; a question is worth the mutual information, under those weights, of its answer and the
 * solution.
 */
final class QuestionRanker {
  /** The most cases that are weighed. */
  private static final int CASES = 1_000;

  /**
   * The chance that a value is drawn from a case's whole class, rather than being the case's own.
   */
  private static final double STRAY = 0.6;

  private final ClassDistributions spreads;
  private final int[] labels;
  private final int classes;
  private final double[] weights;

  private QuestionRanker(ClassDistributions spreads) {
    this.spreads = spreads;
    labels = spreads.labels;
    classes = spreads.classes;
    weights = new double[labels.length];
    Arrays.fill(weights, 1.0 / weights.length);
  }

  /**
   * The unknown attributes that count, best for their cost first. The problem has its virtual
   * values.
   *
   * @param weighed whether their order matters; if not, none has any information
   */
  static List<Question> rank(
      Policy policy,
      CaseBase base,
      Query query,
      Values problem,
      ClassDistributions.Latest latest,
      boolean weighed) {
    Domain domain = policy.domain();
    List<Attribute> compared =
        policy.given().criteria().stream().map(Criterion::attribute).toList();
    Set<Attribute> unknown = new LinkedHashSet<>();
    compared.forEach(attribute -> collect(attribute, domain.vocabulary(), problem, unknown));
    if (unknown.isEmpty() || !weighed) {
      return unknown.stream().map(each -> new Question(each.name(), 0, 1, false)).toList();
    }
    List<Neighbour> nearest = base.size() > CASES ? base.around(query.top(CASES)) : List.of();
    Supplier<ClassDistributions> spreads =
        () ->
            new ClassDistributions(
                domain.vocabulary(),
                nearest.isEmpty() ? base.sample(CASES, query.filter()) : nearest);
    boolean allCases = base.size() <= CASES && query.filter().equals(Filter.NONE);
    QuestionRanker ranker = new QuestionRanker(allCases ? latest.of(base, spreads) : spreads.get());
    compared.forEach(attribute -> ranker.observe(attribute, problem.get(attribute.name())));
    return unknown.stream()
        .map(
            each ->
                new Question(
                    each.name(),
                    ranker.information(each),
                    domain.costs().ofAsking(each.name()),
                    false))
        .sorted(
            Comparator.comparingDouble((Question each) -> -each.information() / each.cost())
                .thenComparingDouble(
                    each -> -policy.given().importance(each.attribute()) / each.cost())
                .thenComparing(Question::attribute))
        .toList();
  }

  /** The first of some questions that bring coverage to its threshold, and above nothing. */
  static List<String> toReach(
      Policy policy, double least, Values problem, Supplier<List<Question>> ranked) {
    double wanted = Math.max(least, Double.MIN_VALUE);
    if (policy.given().coverage(problem) >= wanted) {
      return List.of();
    }
    Vocabulary vocabulary = policy.domain().vocabulary();
    Set<String> asked = new LinkedHashSet<>();
    for (Question question : ranked.get()) {
      asked.add(question.attribute());
      double coverage = 0;
      for (Criterion criterion : policy.given().criteria()) {
        Set<Attribute> needed = new HashSet<>();
        collect(criterion.attribute(), vocabulary, problem, needed);
        boolean given = needed.stream().allMatch(each -> asked.contains(each.name()));
        coverage += given ? policy.given().importance(criterion.name()) : 0;
      }
      if (Comparison.round(coverage) >= wanted) {
        break;
      }
    }
    return List.copyOf(asked);
  }

  /** Nobody can give a virtual attribute, so its unknown inputs are asked for instead. */
  private static void collect(
      Attribute attribute, Vocabulary vocabulary, Values problem, Set<Attribute> unknown) {
    vocabulary
        .inputsOf(attribute)
        .filter(input -> !Similarity.tells(problem.get(input.name())))
        .forEach(unknown::add);
  }

  private void observe(Attribute attribute, Value given) {
    if (given instanceof Value.Point) {
      ClassDistributions.Spread spread = spreads.of(attribute);
      int bin = spread.bins.of(given);
      double total = 0;
      for (int i = 0; i < weights.length; i++) {
        double inClass = spread.byClass[labels[i]][bin];
        weights[i] *=
            spread.own[i] < 0 ? inClass : STRAY * inClass + (spread.own[i] == bin ? 1 - STRAY : 0);
        total += weights[i];
      }
      for (int i = 0; i < weights.length; i++) {
        weights[i] /= total;
      }
    }
  }

  /** In bits. A case that lacks the value stands for a question that gets no answer. */
  private double information(Attribute attribute) {
    ClassDistributions.Spread spread = spreads.of(attribute);
    double[][] joint = new double[classes][spread.bins.count()];
    double[] ofClass = new double[classes];
    for (int i = 0; i < weights.length; i++) {
      if (spread.own[i] >= 0) {
        joint[labels[i]][spread.own[i]] += (1 - STRAY) * weights[i];
        ofClass[labels[i]] += weights[i];
      }
    }
    double[] ofBin = new double[spread.bins.count()];
    for (int label = 0; label < classes; label++) {
      for (int bin = 0; bin < ofBin.length; bin++) {
        joint[label][bin] += STRAY * ofClass[label] * spread.byClass[label][bin];
        ofBin[bin] += joint[label][bin];
      }
    }
    double answered = DoubleStream.of(ofClass).sum();
    double information = 0;
    for (int label = 0; label < classes; label++) {
      for (int bin = 0; bin < ofBin.length; bin++) {
        double both = joint[label][bin];
        information +=
            both > 1e-12 ? both * Math.log(both * answered / (ofClass[label] * ofBin[bin])) : 0;
      }
    }
    return Math.max(0, Math.rint(information / Math.log(2) * 1e4) / 1e4);
  }
}
