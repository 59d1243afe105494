package dev.precedent.similarity;

import dev.precedent.model.Type;
import java.util.Map;

/** A user's own measure: 1 if two values begin alike. */
public final class PrefixMeasure implements MeasureProvider {
  public PrefixMeasure() {}

  @Override
  public String name() {
    return "prefix";
  }

  @Override
  public Measure create(Type type, Map<String, String> parameters) {
    int length = Integer.parseInt(parameters.getOrDefault("length", "1"));
    return (query, stored) ->
        stored.toString().startsWith(query.toString().substring(0, length)) ? 1 : 0;
  }
}
