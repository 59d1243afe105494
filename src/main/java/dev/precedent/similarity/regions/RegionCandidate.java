package dev.precedent.similarity.regions;

import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One case on its way through one search. Each step lowers the bound on its similarity: from its
 * box to its hull, and then through the cells of its exact shape, or its samples.
 */
public final class RegionCandidate {
  /** Covers the rounding errors of a bound. */
  private static final double NOISE = 1e-9;

  private final Region region;
  private final Comparison comparison;
  private final List<Formula> demands;
  private final double[] scores;
  private double upper;
  private boolean outlined;
  private @Nullable Solving solving;

  private record Solving(Objective objective, Optimiser optimiser) {}

  /** The best point must also meet a query's conditions. */
  public RegionCandidate(Region region, Comparison comparison, List<Formula> demands) {
    this.region = region;
    this.comparison = comparison;
    this.demands = demands;
    scores = new double[comparison.terms()];
    Arrays.setAll(scores, this::best);
    // A network's scores have no bound.
    outlined = comparison.similarity().network().isPresent();
    upper = outlined ? 1 : comparison.combine(scores);
  }

  /** The case's similarity will be no more. */
  public double upper() {
    return Math.min(1, upper + NOISE);
  }

  public boolean isDone() {
    return solving != null
        && (comparison.similarity().tactics().sampling() != null || solving.optimiser.isDone());
  }

  /** Whether its score is known within the tolerance. */
  public boolean isSettled() {
    return solving != null
        && comparison.similarity().tactics().sampling() == null
        && solving.optimiser.isSettled();
  }

  public void step() {
    if (!outlined) {
      outlined = true;
      FaceBound bound = new FaceBound(comparison, scores, region.hull, region.vocabulary);
      for (double[] face : region.hull.faces()) {
        upper = Math.min(upper, bound.behind(face));
      }
      return;
    }
    Optimiser optimiser = solving().optimiser;
    Sampling sampling = comparison.similarity().tactics().sampling();
    if (sampling != null) {
      Shape shape = region.shape(demands);
      region
          .samples(sampling, comparison.similarity())
          .forEach(each -> region.pointOf(shape, each).ifPresent(optimiser::keep));
    } else if (!optimiser.isDone()) {
      optimiser.step();
      upper =
          comparison.similarity().network().isPresent() ? 1 : Math.min(upper, optimiser.upper());
    }
  }

  /** Goes straight to the exact shape, and to the end. */
  public void finish() {
    outlined = true;
    while (!isDone()) {
      step();
    }
  }

  /** The best point so far; none if no point is known to meet the query's conditions. */
  public Optional<Optimum> result() {
    Solving now = solving();
    double most = isSettled() ? now.optimiser.upper() : Math.min(upper, now.optimiser.upper());
    return now.optimiser
        .best()
        .map(point -> new Optimum(region, point, now.objective, comparison, most));
  }

  private Solving solving() {
    if (solving == null) {
      Shape shape = region.shape(demands);
      Objective objective =
          new Objective(shape, comparison, region.vocabulary.derive(region.stored().problem()));
      solving =
          new Solving(
              objective,
              new Optimiser(shape, objective, comparison.similarity().tactics().tolerance()));
      region.pointOf(shape, region.hull.point()).ifPresent(solving.optimiser::keep);
    }
    return solving;
  }

  /** A virtual attribute may have no value in a part of the box. */
  private double best(int term) {
    Criterion criterion = comparison.criterion(term);
    Value value = region.outline().get(criterion.name());
    double score = criterion.score(comparison.asked(term), value);
    return !criterion.attribute().isVirtual() || value instanceof Value.Point
        ? score
        : value.isKnown() ? Math.max(score, criterion.unknown()) : 1;
  }
}
