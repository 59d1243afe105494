package dev.precedent.similarity;

import dev.precedent.model.Type;
import java.util.Map;

/**
 * Offers a measure of your own, which {@code domain.yaml} names with {@code measure: {custom:
 * {name: ...}}}. List the class in {@code
 * META-INF/services/dev.precedent.similarity.MeasureProvider}.
 */
public interface MeasureProvider {
  /** The name that {@code domain.yaml} uses. */
  String name();

  /**
   * Makes the measure for one attribute.
   *
   * @param type the attribute's type
   * @param parameters the other keys beside {@code name}, as text
   * @throws IllegalArgumentException if it does not suit them
   */
  Measure create(Type type, Map<String, String> parameters);
}
