package dev.precedent.knowledge;

import dev.precedent.model.Spelling;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Reads an attribute's {@code measure} and the {@code aggregate} of {@code domain.yaml}. */
final class MeasureParser {
  private MeasureParser() {}

  static Measure measure(Yaml entry, Type type) {
    entry.allow("table");
    Yaml table = entry.require("table");
    if (type instanceof Type.Numeric) {
      throw table.fault("a table is for categories, ordinals and booleans.");
    }
    Map<Value, Map<Value, Double>> cells = new HashMap<>();
    table
        .entries()
        .forEach(
            (query, row) -> {
              Map<Value, Double> scores =
                  cells.computeIfAbsent(point(row, type, query), key -> new HashMap<>());
              row.entries()
                  .forEach(
                      (stored, cell) -> scores.put(point(cell, type, stored), cell.fraction()));
            });
    return new Table(cells, Measure.of(type));
  }

  static Aggregation aggregation(Yaml entry) {
    if (!entry.isMapping()) {
      if (entry.word("mean", "minkowski").equals("minkowski")) {
        throw entry.fault("minkowski needs its power, such as {minkowski: 2}.");
      }
      return new Aggregation.Mean();
    }
    entry.allow("minkowski");
    Yaml power = entry.require("minkowski");
    boolean infinite = Set.of("inf", ".inf", "infinity").contains(Spelling.fold(power.text()));
    return new Aggregation.Minkowski(infinite ? Double.POSITIVE_INFINITY : power.number(0.1, 1000));
  }

  private static Value point(Yaml place, Type type, String text) {
    return place.at("the table has", () -> type.point(new Value.Symbol(text)));
  }
}
