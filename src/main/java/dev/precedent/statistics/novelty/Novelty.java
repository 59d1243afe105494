package dev.precedent.statistics.novelty;

import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a problem by its density under the classes' mixtures, by whether one class stands out
 * among those, and by its distance from the nearest case. Cases that came after the learning count
 * too. Threads may share it.
 */
public final class Novelty {
  /** Of the cases that came since, so many of the latest are added. */
  private static final int LATER = 2_000;

  private static final int NAMED = 3;

  /** What the density counts for, beside the doubt and the distance. */
  private static final double DENSITY = 1.5;

  /** A case all but matches a problem if only this part of the held-out cases had a nearer one. */
  private static final double MATCHED = 0.1;

  /**
   * An attribute is named beside the most unusual one if it is this much more surprising than
   * usual, in nats.
   */
  private static final double NOTABLE = 2;

  private final Model model;
  private final Vocabulary vocabulary;
  private final long revision;
  private final Mixtures learned;

  /** What is stored. Format 1 has no doubts, and its scores take none in. */
  record Model(
      int cases,
      Space space,
      List<Tally> tallies,
      Reference surprises,
      @Nullable Reference doubts,
      Reference distances,
      Reference both) {}

  /** How one held-out case fared. */
  private record Held(Mixtures.Fit fit, double distance) {}

  /**
   * How a problem fares.
   *
   * @param novelty the part of held-out cases that were more familiar
   * @param unusual its most unusual attributes, under the class that suits it best
   */
  public record Reading(double novelty, List<String> unusual) {}

  /** Some cases to learn from, and others that those have not seen. */
  public record Split(List<Case> seen, List<Case> held) {}

  /** Reads what {@link #learn} gave at a revision of the cases. */
  public Novelty(String text, Vocabulary vocabulary, long revision) {
    model = Json.read(text, Model.class);
    this.vocabulary = vocabulary;
    this.revision = revision;
    model.space.names().forEach(vocabulary::require);
    learned = new Mixtures(model.space, model.tallies);
  }

  /** The model as text; empty if no class has enough cases, or no attribute can be modelled. */
  public static Optional<String> learn(
      Vocabulary vocabulary, Similarity similarity, List<Case> cases, List<Split> splits) {
    List<Held> held = new ArrayList<>();
    for (Split split : splits) {
      Mixtures mixtures = Mixtures.of(vocabulary, similarity, split.seen);
      CaseBase base = CaseBase.of(vocabulary, similarity, split.seen);
      held.addAll(
          split.held.parallelStream()
              .flatMap(
                  each ->
                      mixtures.fit(mixtures.space.point(each.problem(), vocabulary)).stream()
                          .flatMap(
                              fit ->
                                  base.nearest(new Query(each.problem(), 1, similarity)).stream()
                                      .map(nearest -> new Held(fit, 1 - nearest.similarity()))))
              .toList());
    }
    Mixtures all = Mixtures.of(vocabulary, similarity, cases);
    if (held.isEmpty() || all.space.names().isEmpty()) {
      return Optional.empty();
    }
    Reference surprises =
        Reference.of(held.stream().mapToDouble(each -> each.fit.surprise()).toArray());
    Reference doubts = Reference.of(held.stream().mapToDouble(each -> each.fit.doubt()).toArray());
    Reference distances = Reference.of(held.stream().mapToDouble(Held::distance).toArray());
    Reference both =
        Reference.of(
            held.stream()
                .mapToDouble(
                    each -> score(misfit(each.fit, surprises, doubts), each.distance, distances))
                .toArray());
    return Optional.of(
        Json.write(
                new Model(cases.size(), all.space, all.tallies, surprises, doubts, distances, both))
            + "\n");
  }

  /**
   * The distance is one minus the authored similarity of the nearest case. Once half the cases are
   * gone, as after condensing, distances are no longer like those that were measured, and only the
   * density counts; but a problem that a case matches is never novel.
   */
  public Optional<Reading> read(CaseBase base, Values problem, double distance) {
    Space.Point point = model.space.point(problem, vocabulary);
    return at(base)
        .fit(point)
        .map(
            fit -> {
              double novelty =
                  2L * base.size() < model.cases && distance > model.distances.at(MATCHED)
                      ? model.surprises.novelty(fit.surprise())
                      : model.both.novelty(
                          score(
                              misfit(fit, model.surprises, model.doubts),
                              distance,
                              model.distances));
              return new Reading(Comparison.round(novelty), unusual(fit.best().excesses(point)));
            });
  }

  /** Whether a case came after the learning, with a class that the learning never saw. */
  public boolean isOfNewClass(Neighbour each) {
    return each.dated() > revision && learned.lack(vocabulary.classOf(each.toCase().solution()));
  }

  /** The model's text after a renaming, one for one. */
  public String renamed(Renaming renaming) {
    List<Tally> tallies =
        model.tallies.stream()
            .map(
                each ->
                    new Tally(
                        renaming.apply(each.label()),
                        each.count(),
                        each.sums(),
                        each.products(),
                        each.levels()))
            .toList();
    return text(model.space.renamed(renaming), tallies);
  }

  /** The model's text without the sums of so few cases that they could show one. */
  public String withoutSmallGroups() {
    return text(
        model.space,
        model.tallies.stream().filter(each -> each.count() >= Mixtures.LEAST_CASES).toList());
  }

  private String text(Space space, List<Tally> tallies) {
    return Json.write(
            new Model(
                model.cases,
                space,
                tallies,
                model.surprises,
                model.doubts,
                model.distances,
                model.both))
        + "\n";
  }

  Mixtures at(CaseBase base) {
    return base.revision() <= revision
        ? learned
        : base.derived(
            this,
            Mixtures.class,
            () ->
                learned.plus(
                    vocabulary,
                    base.latest(revision, LATER).stream()
                        .filter(each -> each.standsFor() == 1 && each.isPoint())
                        .toList()));
  }

  List<String> unusual(double[] excesses) {
    List<Integer> ranked =
        IntStream.range(0, excesses.length)
            .filter(i -> !Double.isNaN(excesses[i]))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -excesses[i]))
            .limit(NAMED)
            .toList();
    return ranked.stream()
        .filter(i -> i.equals(ranked.get(0)) || excesses[i] >= NOTABLE)
        .map(model.space.names()::get)
        .toList();
  }

  /**
   * A class that was never seen often lies between known ones, where none of them stands out. Where
   * the known ones all stand out about as far, a little less is no sign.
   */
  private static double misfit(Mixtures.Fit fit, Reference surprises, @Nullable Reference doubts) {
    double surprise = surprises.standardise(fit.surprise());
    return doubts == null
        ? surprise
        : DENSITY * surprise
            + (fit.doubt() - doubts.at(0.5)) / Math.max(1, doubts.at(0.9) - doubts.at(0.5));
  }

  /**
   * A problem that a case all but matches is familiar, even if that case's class is too small for a
   * model.
   */
  private static double score(double surprise, double distance, Reference distances) {
    return distances.standardise(distance)
        + (distance <= distances.at(MATCHED) ? Math.min(surprise, 0) : surprise);
  }
}
