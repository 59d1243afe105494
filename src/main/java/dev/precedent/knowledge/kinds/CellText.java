package dev.precedent.knowledge.kinds;

import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.vocabulary.Attribute;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The text of one value, in a file or on the command line.
 *
 * @param text without padding, and neither unknown nor "any"
 * @param content reads it as a series, a vector, a graph or a picture, which may be in a file that
 *     it names
 */
public record CellText(
    Attribute attribute, String text, Conventions conventions, Supplier<Value> content) {

  /** The members of a set, or the cell alone. */
  public static List<String> parts(String cell) {
    return cell.indexOf('|') < 0
        ? List.of(cell)
        : Stream.of(cell.split("\\|", -1)).map(String::strip).toList();
  }

  /** The ends of an interval, of which one may be empty, or the cell alone. */
  public static List<String> ends(String cell) {
    int dots = cell.indexOf("..");
    return dots < 0 || cell.length() == 2
        ? List.of(cell)
        : List.of(cell.substring(0, dots).strip(), cell.substring(dots + 2).strip());
  }

  /** Each member of a set, and each end of an interval that is not open. */
  public static Stream<String> pieces(String cell) {
    return parts(cell).stream()
        .flatMap(part -> ends(part).stream())
        .filter(piece -> !piece.isEmpty());
  }

  /** The cell as a single point. */
  Value whole() {
    return attribute.type().point(new Value.Symbol(text));
  }

  /** The cell as a point, or as a choice of those that a reader makes of its parts. */
  Value choice(Function<String, Value> point) {
    return attribute.type().fit(Value.oneOf(parts(text).stream().map(point).toList()));
  }

  /** The cell as a number, an interval of numbers, or a choice. */
  Value numbers(ToDoubleFunction<String> number) {
    List<String> ends = ends(text);
    if (text.indexOf('|') >= 0) {
      return choice(part -> new Value.Real(number.applyAsDouble(part)));
    } else if (ends.size() == 1) {
      return new Value.Real(number.applyAsDouble(text));
    }
    return Value.between(
        ends.get(0).isEmpty() ? Double.NEGATIVE_INFINITY : number.applyAsDouble(ends.get(0)),
        ends.get(1).isEmpty() ? Double.POSITIVE_INFINITY : number.applyAsDouble(ends.get(1)));
  }
}
