package dev.precedent.model.vocabulary;

import dev.precedent.model.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an attribute demands of a value, beyond its type.
 *
 * @param required whether a problem needs a single value of it before it is answered
 * @param valid the positions that input may have, where an end may be infinite; null for all
 * @param step what an answer is a multiple of; 0 for any number
 * @param inferred whether its listed values are only those that were seen, so that a problem may
 *     bring a new one
 * @param missing the numbers that stand for unknown in input, such as -9999
 * @param ticked whether an empty cell of a table means no
 */
public record Checks(
    boolean required,
    Type.@Nullable Range valid,
    double step,
    boolean inferred,
    List<Double> missing,
    boolean ticked) {
  /** No demand. */
  public static final Checks NONE = new Checks(false, null, 0, false);

  /** With nothing that stands for a gap. */
  public Checks(boolean required, Type.@Nullable Range valid, double step, boolean inferred) {
    this(required, valid, step, inferred, List.of(), false);
  }

  /** Whether a position is valid. */
  public boolean allows(double position) {
    return valid == null || valid.clamp(position) == position;
  }

  /** The valid position that is nearest to one. */
  public double limited(double position) {
    return valid == null ? position : valid.clamp(position);
  }

  /** The nearest multiple of the step. A valid number stays valid, if any multiple beside it is. */
  public double stepped(double number) {
    double nearest = stepped(number, RoundingMode.HALF_UP);
    if (allows(nearest) || !allows(number)) {
      return nearest;
    }
    return stepped(number, nearest < number ? RoundingMode.CEILING : RoundingMode.FLOOR);
  }

  /** The multiple of the step in some direction. It is decimal, so that 3 times 0.1 is 0.3. */
  public double stepped(double number, RoundingMode direction) {
    if (step == 0) {
      return number;
    }
    BigDecimal unit = BigDecimal.valueOf(step);
    return BigDecimal.valueOf(number).divide(unit, 0, direction).multiply(unit).doubleValue();
  }
}
