package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.statistics.neural.Embedding;
import dev.precedent.statistics.neural.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** A held-out case and the cases that some vote could pick for it, as places among all examples. */
final class Hearing {
  final int asked;
  final int[] listed;

  /** The class of each of those, and last of the held-out case, numbered among these alone. */
  final int[] labels;

  final int classes;

  /** By number of the solution, its trend's difference from each of those cases. */
  final Map<String, double[]> differences = new HashMap<>();

  /** Their scores with the embedding of each smoothness, and with none. */
  private final Map<Integer, Shortlist.Scores> scores = new HashMap<>();

  private final Shortlist.Scores plain;

  private final Map<Integer, PrecedentSelection.Parts> parts = new HashMap<>();

  /** No vote has more than k precedents. */
  Hearing(
      Case held,
      Shortlist list,
      int k,
      Map<Integer, Embedding> embeddings,
      List<Trend> trends,
      Examples all,
      Map<String, Integer> places) {
    Shortlist.Scores whole = list.scores();
    Map<Integer, Shortlist.Scores> embedded = new HashMap<>();
    embeddings.forEach(
        (smoothness, each) -> embedded.put(smoothness, whole.with(list.affinities(each))));
    List<double[]> picked =
        new ArrayList<>(List.of(new PrecedentSelection(0, 1, 0, 0).weigh(whole, k)));
    embedded
        .values()
        .forEach(each -> picked.add(new PrecedentSelection(0, 0, 1, 0).weigh(each, k)));
    int[] kept =
        IntStream.range(0, list.cases().size())
            .filter(
                i ->
                    i < k
                        || whole.identical()[i] > 0
                        || picked.stream().anyMatch(each -> each[i] > 0))
            .toArray();
    asked = requireNonNull(places.get(held.id()));
    listed =
        IntStream.of(kept).map(i -> requireNonNull(places.get(list.cases().get(i).id()))).toArray();
    int[] given =
        IntStream.concat(IntStream.of(listed), IntStream.of(asked))
            .map(i -> all.labels[i])
            .toArray();
    int[] present = IntStream.of(given).distinct().sorted().toArray();
    labels = IntStream.of(given).map(label -> Arrays.binarySearch(present, label)).toArray();
    classes = present.length;
    plain = whole.only(kept);
    embedded.forEach((smoothness, each) -> scores.put(smoothness, each.only(kept)));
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
    return StatUtils.sum(plain.identical()) > 0;
  }

  double similarity(int place) {
    return plain.similarities()[place];
  }

  synchronized PrecedentSelection.Parts parts(int smoothness, int k) {
    return parts.computeIfAbsent(
        k * NeuralDesigner.SMOOTHINGS.size() + smoothness,
        any -> new PrecedentSelection.Parts(scores.getOrDefault(smoothness, plain), k));
  }

  /** The weights under a vote that favours recent cases. */
  double[] weigh(PrecedentSelection vote, int smoothness, int k) {
    return vote.weigh(scores.getOrDefault(smoothness, plain), k);
  }
}
