package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.measures.Equality;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.neural.Embedding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The cases from which learned knowledge picks precedents. The index finds the most similar, and
 * only those are shown to the learned models; so a new case needs no learning to serve.
 */
public final class Shortlist {
  /** How many cases those models choose from. */
  public static final int SIZE = 200;

  private final Comparison comparison;
  private final List<Neighbour> cases;
  private final Scores scores;
  private final Map<String, double[]> columns = new HashMap<>();
  private final Supplier<Surroundings> surroundings;

  /**
   * What is known of each case, the most similar first.
   *
   * @param similarities by the attributes
   * @param proximities by the forest, or 0 without one
   * @param affinities by the embedding, or 0 without one
   * @param identical 1 for a case with the very same problem, else 0
   * @param revisions that which tells how recent each is
   */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  public record Scores(
      double[] similarities,
      double[] proximities,
      double[] affinities,
      double[] identical,
      double[] revisions) {
    public Scores with(double[] otherAffinities) {
      return new Scores(similarities, proximities, otherAffinities, identical, revisions);
    }

    /** Those of the cases at some places. */
    public Scores only(int[] places) {
      UnaryOperator<double[]> only =
          whole -> IntStream.of(places).mapToDouble(i -> whole[i]).toArray();
      return new Scores(
          only.apply(similarities),
          only.apply(proximities),
          only.apply(affinities),
          only.apply(identical),
          only.apply(revisions));
    }
  }

  /** A precedent and its weight in the vote. */
  public record Pick(Match match, double weight) {}

  /** Searches the cases, for a vote whose surroundings are of no interest. */
  public Shortlist(CaseBase base, Query query, ProximityModels models) {
    this(base, query, models, models.isEmpty() ? 0 : SIZE, List.of(), false);
  }

  /**
   * Searches the cases.
   *
   * @param least how many to list at least, though the query wants fewer
   * @param familiar cases that may be identical to the problem, though lost among ties in this
   *     search
   * @param wide whether the surroundings will be asked for, so that one search should find them too
   */
  public Shortlist(
      CaseBase base,
      Query query,
      ProximityModels models,
      int least,
      List<Neighbour> familiar,
      boolean wide) {
    comparison = base.compare(query);
    int size = Math.max(least, query.k());
    List<Neighbour> nearest =
        base.nearest(
            query.top(wide && !base.hasConstraints() ? Math.max(size, Surroundings.SIZE) : size));
    cases = new ArrayList<>(nearest.subList(0, Math.min(size, nearest.size())));
    Predicate<Neighbour> same =
        each -> each.similarity() == 1 && each.toCase().problem().equals(query.problem());
    for (Neighbour twin : cases.isEmpty() ? List.<Neighbour>of() : familiar) {
      if (same.test(twin) && cases.stream().noneMatch(each -> each.compareTo(twin) == 0)) {
        cases.add(0, twin);
      }
    }
    scores =
        new Scores(
            cases.stream().mapToDouble(Neighbour::similarity).toArray(),
            models
                .forest()
                .map(trees -> ask(trees.features(), trees::proximities))
                .orElseGet(() -> new double[cases.size()]),
            models.embedding().map(this::affinities).orElseGet(() -> new double[cases.size()]),
            cases.stream().mapToDouble(each -> same.test(each) ? 1 : 0).toArray(),
            cases.stream().mapToDouble(Neighbour::dated).toArray());
    surroundings =
        () ->
            models.forest().isPresent()
                ? Surroundings.of(base, query, cases, scores.proximities)
                : Surroundings.of(base, query, nearest, new double[0]);
  }

  public Surroundings surroundings() {
    return surroundings.get();
  }

  /** The k most similar cases, each with the weight that its similarity gives. */
  public List<Pick> pick(DoubleUnaryOperator weighting, int k) {
    return cases.stream()
        .limit(k)
        .map(each -> each.explain(comparison))
        .map(match -> new Pick(match, weighting.applyAsDouble(match.precedent().similarity())))
        .toList();
  }

  public List<Neighbour> cases() {
    return Collections.unmodifiableList(cases);
  }

  public Scores scores() {
    return scores;
  }

  /** At most k precedents, the most similar first. */
  public List<Pick> pick(PrecedentSelection picking, int k) {
    double[] weights = picking.weigh(scores, k);
    List<Pick> picks = new ArrayList<>();
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] > 0) {
        Match match = cases.get(i).explain(comparison);
        picks.add(
            new Pick(
                match.near(
                    picking.blend() > 0 ? Comparison.round(scores.proximities[i]) : null,
                    picking.embedding() > 0 ? Comparison.round(scores.affinities[i]) : null),
                weights[i]));
      }
    }
    return picks;
  }

  /** Each case's affinity to the problem, under any embedding. */
  public double[] affinities(Embedding embedding) {
    return ask(embedding.features(), embedding::affinities);
  }

  /** Shows a model the problem's value of each feature, and those of the cases. */
  private double[] ask(List<Feature> features, BiFunction<double[], double[][], double[]> model) {
    double[] asked = new double[features.size()];
    double[][] stored = new double[asked.length][];
    for (int f = 0; f < asked.length; f++) {
      Feature feature = features.get(f);
      Value query = comparison.problem().get(feature.name());
      asked[f] = feature.read(query);
      stored[f] =
          columns.computeIfAbsent(
              feature.name() + feature.codes().keySet(), any -> read(feature, query));
    }
    return model.apply(asked, stored);
  }

  private double[] read(Feature feature, Value query) {
    double[] read = new double[cases.size()];
    if (cases.isEmpty()) {
      return read;
    }
    Column column = cases.get(0).block.layout.column(feature.name());
    Map<Integer, Double> byCode = new HashMap<>();
    for (int i = 0; i < read.length; i++) {
      Block block = cases.get(i).block;
      int row = cases.get(i).row;
      if (column.kind() == Column.Kind.NUMBER && block.hasPoint(row, column)) {
        read[i] = block.number(row, column.slot());
      } else if (column.kind() == Column.Kind.CODE && block.hasPoint(row, column)) {
        read[i] =
            byCode.computeIfAbsent(
                block.code(row, column.slot()), code -> feature.read(column.points().get(code)));
      } else {
        Value value = block.value(row, column);
        read[i] =
            feature.read(value.isRegion() ? bestPoint(feature.attribute(), query, value) : value);
      }
    }
    return read;
  }

  private static Value bestPoint(Attribute attribute, Value query, Value region) {
    return new Criterion(
            attribute,
            1,
            Criterion.UNKNOWN,
            attribute.type() instanceof Type.Ordered line
                ? OrderedMeasure.usual(line)
                : new Equality(attribute.type().takesAnyText()))
        .bestPoint(query, region);
  }
}
