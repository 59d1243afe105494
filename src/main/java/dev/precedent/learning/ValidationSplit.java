package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.evaluation.Folds;
import dev.precedent.evaluation.Relatives;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One split of the cases: designs are made from some, and tried on those that are held out. */
final class ValidationSplit {
  private static final int FOLDS = 5;

  /** More held-out cases than this would change no choice. */
  private static final int ENOUGH = 2_500;

  final int number;
  final List<Case> seen;
  final List<Case> held;
  private final Examples known;
  final Map<Design.Kind, Design> designs = new EnumMap<>(Design.Kind.class);
  final Map<Design.Kind, List<Hearing>> hearings = new EnumMap<>(Design.Kind.class);

  /** A held-out case and its shortlist, as places among all the examples. */
  static final class Hearing {
    final int asked;
    final int[] listed;
    final Shortlist.Scores scores;

    Hearing(int asked, int[] listed, Shortlist.Scores scores) {
      this.asked = asked;
      this.listed = listed;
      this.scores = scores;
    }
  }

  private ValidationSplit(int number, Examples all, int[] folds) {
    this.number = number;
    known = all.only(IntStream.range(0, folds.length).filter(i -> folds[i] != number).toArray());
    seen = known.cases;
    held =
        IntStream.range(0, folds.length)
            .filter(i -> folds[i] == number)
            .mapToObj(all.cases::get)
            .toList();
  }

  /**
   * Five rounds that hold out each case once; with many cases or few families, fewer and two at
   * least.
   */
  static List<ValidationSplit> split(Examples all, LearnOptions options) {
    int count = Math.max(FOLDS, all.size() / ENOUGH);
    int[] folds =
        Relatives.folds(
            options.group().isEmpty()
                ? Folds.of(count, options.seed())
                : Folds.byGroup(options.group(), count),
            all.cases,
            all.domain);
    int[] filled = IntStream.of(folds).distinct().sorted().toArray();
    if (filled.length < count && !options.group().isEmpty()) {
      throw new InputException(
          "learning by group needs "
              + count
              + " different values of "
              + options.group()
              + " or more.");
    }
    int needed = (int) Math.ceil((double) ENOUGH * count / all.size());
    return IntStream.of(filled)
        .limit(Math.max(2, Math.min(FOLDS, needed)))
        .mapToObj(fold -> new ValidationSplit(fold, all, folds))
        .toList();
  }

  /** Makes each design, and finds the shortlists of the held-out cases. */
  void play(Knowledge knowledge, Examples all, long seed) {
    Designer designer = new Designer(knowledge, known, seed);
    Map<String, Integer> places = all.places();
    for (Design.Kind kind : Design.Kind.triedFor(all.domain)) {
      Design design = designer.design(kind);
      Domain domain = design.applyTo(all.domain);
      CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), seen);
      int k = Math.max(VoteSearch.MOST_PRECEDENTS, domain.k());
      designs.put(kind, design);
      hearings.put(
          kind,
          held.parallelStream()
              .map(
                  each -> {
                    Shortlist list =
                        new Shortlist(
                            base,
                            new Query(each.problem(), k, domain.similarity()),
                            design.forest());
                    return hearing(requireNonNull(places.get(each.id())), list, k, places);
                  })
              .toList());
    }
  }

  /** Keeps only the cases that some vote of at most k could pick. */
  private static Hearing hearing(int asked, Shortlist list, int k, Map<String, Integer> places) {
    Shortlist.Scores scores = list.scores();
    double[] byForest = new PrecedentSelection(0, 1, 0).weigh(scores, k);
    int[] kept =
        IntStream.range(0, byForest.length)
            .filter(i -> i < k || byForest[i] > 0 || scores.identical()[i] > 0)
            .toArray();
    UnaryOperator<double[]> only = all -> IntStream.of(kept).mapToDouble(i -> all[i]).toArray();
    return new Hearing(
        asked,
        IntStream.of(kept).map(i -> requireNonNull(places.get(list.cases().get(i).id()))).toArray(),
        new Shortlist.Scores(
            only.apply(scores.similarities()),
            only.apply(scores.proximities()),
            only.apply(scores.identical())));
  }

  Design design(Design.Kind kind) {
    return requireNonNull(designs.get(kind));
  }

  List<Hearing> hearings(Design.Kind kind) {
    return requireNonNull(hearings.get(kind));
  }
}
