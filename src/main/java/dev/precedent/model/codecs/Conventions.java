package dev.precedent.model.codecs;

import dev.precedent.model.Numbers;
import java.util.Optional;

/** Settles a cell that can be read in two ways. */
public interface Conventions {
  /** A point is a decimal point; 1,234 and 01/02/2024 are refused. */
  Conventions PLAIN =
      new Conventions() {
        @Override
        public Optional<Numbers.Mark> mark(String ambiguous) {
          return ambiguous.contains(".") ? Optional.of(Numbers.Mark.POINT) : Optional.empty();
        }

        @Override
        public Optional<Moments.Order> order() {
          return Optional.empty();
        }
      };

  /** This mark is the decimal one. */
  static Conventions marked(Numbers.Mark known) {
    return new Conventions() {
      @Override
      public Optional<Numbers.Mark> mark(String ambiguous) {
        return Optional.of(known);
      }

      @Override
      public Optional<Moments.Order> order() {
        return Optional.empty();
      }
    };
  }

  Optional<Numbers.Mark> mark(String ambiguous);

  Optional<Moments.Order> order();

  /** The unit of a bare number, where a file says that it is not the attribute's; else empty. */
  default String unit() {
    return "";
  }

  /** Hears what was done with a cell that its writer may not expect, such as "converted to kg". */
  default void remark(String what) {}

  /** Whether its decimal mark was told or is proven, and not merely the usual one. */
  default boolean isSure() {
    return false;
  }
}
