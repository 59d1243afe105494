package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Similarity;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How to specialize a case so that it no longer covers an exception. */
record Narrowing(Attribute attribute, Value value) {
  /**
   * The way that keeps most of the cases that it was made from; of those, that of the heaviest
   * attribute.
   */
  static Optional<Narrowing> best(WorkingSet working, Case general, Case exception) {
    List<Values> roots = working.archive.roots(general.id());
    Similarity similarity = working.domain.similarity();
    ToDoubleFunction<Narrowing> kept =
        way ->
            roots.stream()
                .filter(
                    root ->
                        working.generality.contains(
                            way.attribute, way.value, root.get(way.attribute.name())))
                .count();
    return working.generality.compared().stream()
        .filter(
            each ->
                !(general.get(each.name()) instanceof Value.Point)
                    && exception.get(each.name()) instanceof Value.Point)
        .flatMap(
            each ->
                without(each, general.get(each.name()), exception.get(each.name()), roots)
                    .map(value -> new Narrowing(each, value)))
        .filter(
            way ->
                !working.generality.contains(
                    way.attribute, way.value, exception.get(way.attribute.name())))
        .max(
            Comparator.comparingDouble(kept)
                .thenComparing(way -> general.get(way.attribute.name()).isKnown())
                .thenComparingDouble(way -> similarity.importance(way.attribute.name())));
  }

  /** The largest parts of a region, or of the unknown, that leave a point out. */
  private static Stream<Value> without(
      Attribute attribute, Value region, Value point, List<Values> roots) {
    Type type = attribute.type();
    List<Value> seen =
        roots.stream()
            .map(root -> root.get(attribute.name()))
            .filter(Value.Point.class::isInstance)
            .toList();
    if (type instanceof Type.Ordered line
        && !(type instanceof Type.Ordinal)
        && !(region instanceof Value.OneOf)) {
      Type.Range span = line.span(region.isKnown() ? region : Value.ANY);
      double at = line.position(point);
      // Halfway to the nearest root, or else a twentieth of the range away.
      double usual =
          line.range() == null || line.range().width() == 0 ? 1 : line.range().width() / 20;
      double below =
          seen.stream().mapToDouble(line::position).filter(x -> x < at).max().stream()
              .map(x -> x / 2 + at / 2)
              .findFirst()
              .orElse(at - usual);
      double above =
          seen.stream().mapToDouble(line::position).filter(x -> x > at).min().stream()
              .map(x -> x / 2 + at / 2)
              .findFirst()
              .orElse(at + usual);
      return Stream.of(
              new Type.Range(span.low(), Numbers.significant(below, 12)),
              new Type.Range(Numbers.significant(above, 12), span.high()))
          .filter(part -> part.low() <= part.high())
          .map(part -> line.between(part.low(), part.high()));
    }
    List<Value> points =
        region instanceof Value.OneOf set ? set.points() : listed(type).orElse(seen);
    return Stream.of(points.stream().filter(each -> !each.equals(point)).toList())
        .filter(rest -> !rest.isEmpty())
        .map(Value::oneOf);
  }

  private static Optional<List<Value>> listed(Type type) {
    if (type instanceof Type.Ordinal ordinal) {
      return Optional.of(ordinal.symbols().values());
    } else if (type instanceof Type.Category category && !category.open()) {
      return Optional.of(category.symbols().values());
    }
    return type instanceof Type.Bool
        ? Optional.of(List.of(new Value.Flag(false), new Value.Flag(true)))
        : Optional.empty();
  }
}
