package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.statistics.neural.Embedding;
import dev.precedent.statistics.neural.Trend;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** A held-out case and the cases that some vote could pick for it, as places among all examples. */
final class Hearing {
  final int asked;
  final int[] listed;

  /** By number of the solution, its trend's difference from each of those cases. */
  final Map<String, double[]> differences = new HashMap<>();

  /** Their scores with each embedding. */
  private final List<Shortlist.Scores> scores;

  private final Map<Integer, PrecedentSelection.Parts> parts = new HashMap<>();

  /** No vote has more than k precedents. */
  Hearing(
      Case held,
      Shortlist list,
      int k,
      List<Embedding> embeddings,
      List<Trend> trends,
      Examples all,
      Map<String, Integer> places) {
    Shortlist.Scores plain = list.scores();
    List<double[]> affinities =
        embeddings.isEmpty()
            ? List.of(plain.affinities())
            : embeddings.stream().map(list::affinities).toList();
    List<double[]> picked =
        new ArrayList<>(List.of(new PrecedentSelection(0, 1, 0, 0).weigh(plain, k)));
    affinities.forEach(
        each ->
            picked.add(
                new PrecedentSelection(0, 0, 1, 0)
                    .weigh(
                        new Shortlist.Scores(
                            plain.similarities(), plain.proximities(), each, plain.identical()),
                        k)));
    int[] kept =
        IntStream.range(0, list.cases().size())
            .filter(
                i ->
                    i < k
                        || plain.identical()[i] > 0
                        || picked.stream().anyMatch(each -> each[i] > 0))
            .toArray();
    UnaryOperator<double[]> only = whole -> IntStream.of(kept).mapToDouble(i -> whole[i]).toArray();
    asked = requireNonNull(places.get(held.id()));
    listed =
        IntStream.of(kept).map(i -> requireNonNull(places.get(list.cases().get(i).id()))).toArray();
    scores =
        affinities.stream()
            .map(
                each ->
                    new Shortlist.Scores(
                        only.apply(plain.similarities()),
                        only.apply(plain.proximities()),
                        only.apply(each),
                        only.apply(plain.identical())))
            .toList();
    for (Trend trend : trends) {
      differences.put(
          trend.fit().target(),
          trend
              .between(
                  all.domain.vocabulary().derive(held.problem()),
                  IntStream.of(listed).mapToObj(all::whole).toList())
              .totals());
    }
  }

  boolean hasTwin() {
    return StatUtils.sum(scores.get(0).identical()) > 0;
  }

  double similarity(int place) {
    return scores.get(0).similarities()[place];
  }

  synchronized PrecedentSelection.Parts parts(int smoothness, int k) {
    return parts.computeIfAbsent(
        k * NeuralDesigner.SMOOTHINGS.size() + smoothness,
        any ->
            new PrecedentSelection.Parts(scores.get(Math.min(smoothness, scores.size() - 1)), k));
  }
}
