package dev.precedent.model.vocabulary;

import dev.precedent.model.Value;
import java.util.Set;
import java.util.function.Function;

/** Computes a virtual attribute from the rest of a problem. */
public interface Formula {
  /** The formula as its author wrote it. */
  String text();

  /** The attributes that it reads. */
  Set<String> inputs();

  /** The result; unknown where an input is, or where the arithmetic has no finite answer. */
  Value evaluate(Function<String, Value> values);
}
