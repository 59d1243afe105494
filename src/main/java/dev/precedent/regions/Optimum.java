package dev.precedent.regions;

import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.Lazy;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Comparison;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The best point that was found of one case for one problem. */
public final class Optimum {
  private final double similarity;
  private final double upper;
  private final Supplier<BestPoint> described;

  Optimum(Region region, Point point, Objective objective, Comparison comparison, double upper) {
    ToDoubleFunction<Point> score =
        each ->
            comparison.score(
                region.vocabulary.derive(region.stored().narrowedTo(each.toValues()).problem()));
    similarity = score.applyAsDouble(point);
    // A network's scores are no part of the search, so its bound says nothing of them.
    this.upper =
        upper - similarity < 1e-8 || comparison.similarity().network().isPresent()
            ? similarity
            : Comparison.round(upper);
    described =
        new Lazy<>(
            () -> {
              Polish polish =
                  new Polish(point, objective, other -> score.applyAsDouble(other) == similarity);
              polish.balance();
              polish.settle(region.vocabulary);
              Case stored = region.stored();
              Values chosen = polish.point().toValues();
              Values boxed = comparison.bestPoint(stored.narrowedTo(chosen).problem());
              // A virtual attribute scores its inputs' whole intervals, which their best points may
              // not match.
              Values problem =
                  comparison.score(region.vocabulary.derive(boxed)) == similarity
                      ? boxed
                      : stored.narrowedTo(chosen).problem();
              Values own =
                  region.vocabulary.derive(stored.problem()).with(stored.solution().known());
              Map<String, Value> open =
                  new LinkedHashMap<>(
                      region
                          .vocabulary
                          .derive(problem)
                          .with(stored.narrowedTo(chosen).solution().known())
                          .known());
              open.entrySet()
                  .removeIf(
                      each -> each.getValue().isRegion() || !own.get(each.getKey()).isRegion());
              return new BestPoint(
                  new Values(open),
                  polish
                      .binding(region.vocabulary)
                      .mapToObj(stored.constraints().texts()::get)
                      .toList(),
                  similarity,
                  this.upper);
            });
  }

  public double similarity() {
    return similarity;
  }

  /** No point of the case scores more. */
  public double upper() {
    return upper;
  }

  public BestPoint point() {
    return described.get();
  }
}
