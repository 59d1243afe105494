package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Value;

/** A case whose parts are read only when they are asked for. */
public interface LazyCase {
  String id();

  /** That which wrote this state. */
  long revision();

  String explanation();

  Value value(String attribute);

  Case toCase();

  static LazyCase of(Case whole) {
    return new LazyCase() {
      @Override
      public String id() {
        return whole.id();
      }

      @Override
      public long revision() {
        return whole.revision();
      }

      @Override
      public String explanation() {
        return whole.explanation();
      }

      @Override
      public Value value(String attribute) {
        return whole.get(attribute);
      }

      @Override
      public Case toCase() {
        return whole;
      }
    };
  }
}
