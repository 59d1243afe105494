package dev.precedent.similarity.regions;

import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.support.Lazy;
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
            () ->
                describe(
                    region,
                    new PointRefiner(
                        point, objective, other -> score.applyAsDouble(other) == similarity),
                    comparison));
  }

  private BestPoint describe(Region region, PointRefiner polish, Comparison comparison) {
    Vocabulary vocabulary = region.vocabulary;
    polish.balance();
    polish.settle(vocabulary);
    Case stored = region.stored();
    Case chosen = stored.narrowedTo(polish.point().toValues());
    Values boxed = vocabulary.derive(comparison.bestPoint(chosen.problem()));
    // A virtual attribute scores its inputs' whole intervals, which their best points may not
    // match.
    Values problem =
        comparison.score(boxed) == similarity ? boxed : vocabulary.derive(chosen.problem());
    Values own = vocabulary.derive(stored.problem()).with(stored.solution().known());
    Map<String, Value> open = new LinkedHashMap<>(problem.with(chosen.solution().known()).known());
    open.entrySet()
        .removeIf(each -> each.getValue().isRegion() || !own.get(each.getKey()).isRegion());
    return new BestPoint(
        new Values(open),
        polish.binding(vocabulary).mapToObj(stored.constraints().texts()::get).toList(),
        similarity,
        upper);
  }

  public double similarity() {
    return similarity;
  }

  public BestPoint point() {
    return described.get();
  }
}
