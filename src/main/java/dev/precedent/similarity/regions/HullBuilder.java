package dev.precedent.similarity.regions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.model.Case;
import dev.precedent.model.Hull;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;

/** Works out a shape's bounding box, and half-spaces that hold it. */
final class HullBuilder {
  private static final int PIECES = 64;
  private static final int FACES = 32;

  /** Diagonals are tried for the pairs among so many axes. */
  private static final int PAIRED = 6;

  private final Shape shape;
  private final Box box;

  /** Boxes that together hold the shape. */
  private final List<Box> pieces;

  /** A thorough one solves for each end of the box, and paves what is not linear. */
  HullBuilder(Shape shape, boolean thorough) {
    this.shape = shape;
    box = shape.declared.copy();
    List<Condition> open = shape.contract(box, List.of(shape.whole)).orElse(List.of());
    Relaxation relaxation = new Relaxation(shape, new Objective(), box.copy(), open);
    if (thorough) {
      tighten(relaxation);
    }
    pieces =
        thorough
                && (!relaxation.isLinear()
                    || open.stream().anyMatch(Condition.Either.class::isInstance))
            ? pave(open)
            : List.of();
    for (int axis : pieces.isEmpty() ? new int[0] : shape.axes) {
      box.narrow(axis, -most(each -> -each.low[axis]), most(each -> each.high[axis]));
    }
  }

  /** A hash of all that a case's hull rests on, in the case and in the vocabulary. */
  static long stamp(Case general, Vocabulary vocabulary, List<String> reads) {
    StringBuilder text = new StringBuilder(general.constraints().toString());
    for (String name : reads) {
      Value value = general.get(name);
      text.append('\0').append(name).append('=').append(value);
      vocabulary
          .find(name)
          .ifPresent(
              attribute -> {
                Type type = attribute.type();
                text.append(attribute.name())
                    .append(type.keyword())
                    .append(vocabulary.inSolution(attribute))
                    .append(attribute.formula() == null ? "" : attribute.formula().text());
                if (type instanceof Type.Ordinal || value instanceof Value.Any) {
                  text.append(vocabulary.listed(name)).append(type.takesAnyText());
                }
                if (type instanceof Type.Ordered line
                    && value.isRegion()
                    && Double.isInfinite(line.span(value).width())) {
                  text.append(attribute.describeValues());
                }
              });
    }
    return MurmurHash3.hash128x64(text.toString().getBytes(UTF_8))[0];
  }

  Hull hull(long stamp, List<String> reads, Point point) {
    Map<String, Value> values = new LinkedHashMap<>();
    for (int axis : shape.axes) {
      Axis own = shape.axis(axis);
      double blur = own.isWhole() ? -Condition.WHOLE : 0;
      double low =
          Math.min(
              point.values[axis], own.isWhole() ? Math.ceil(box.low[axis] + blur) : box.low[axis]);
      double high =
          Math.max(
              point.values[axis],
              own.isWhole() ? Math.floor(box.high[axis] - blur) : box.high[axis]);
      values.put(own.name(), own.between(low, high));
    }
    return new Hull(
        stamp,
        reads,
        new Values(values),
        point.toValues(),
        Stream.concat(sides(), diagonals()).limit(FACES).toArray(double[][]::new));
  }

  /** An end that one of the solutions has reached needs no programme of its own. */
  private void tighten(Relaxation relaxation) {
    Box start = box.copy();
    Set<Double> reached = new HashSet<>();
    for (int axis : shape.axes) {
      for (int sign = -1; sign <= 1 && relaxation.live.get(axis); sign += 2) {
        if (!reached.contains(sign * (axis + 1.0))) {
          LinearProgramme.Solution solution = relaxation.push(axis, sign);
          double end = solution.bound() + 1e-9 * start.width(axis);
          box.narrow(axis, sign < 0 ? -end : Double.NaN, sign < 0 ? Double.NaN : end);
          IntStream.of(shape.axes)
              .filter(each -> solution.values()[each] == start.low[each])
              .forEach(each -> reached.add(-(each + 1.0)));
          IntStream.of(shape.axes)
              .filter(each -> solution.values()[each] == start.high[each])
              .forEach(each -> reached.add(each + 1.0));
        }
      }
    }
  }

  private List<Box> pave(List<Condition> open) {
    BitSet all = new BitSet();
    IntStream.of(shape.axes).forEach(all::set);
    Deque<Cell> cells = new ArrayDeque<>(List.of(new Cell(box.copy(), open, 1, 0, 0)));
    for (int split = 0; split < 2 * PIECES && !cells.isEmpty() && cells.size() < PIECES; split++) {
      Cell cell = cells.remove();
      for (Cell part : cell.halve(shape, all).orElse(List.of(cell))) {
        shape
            .contract(part.box(), part.open())
            .ifPresent(left -> cells.add(new Cell(part.box(), left, 1, 0, 0)));
      }
    }
    return cells.stream().map(Cell::box).toList();
  }

  /** The limits on sums of axes, where they cut the box. */
  private Stream<double[]> sides() {
    List<Integer> axes = IntStream.of(shape.axes).boxed().toList();
    List<double[]> faces = new ArrayList<>();
    for (int variable = 0; variable < shape.size(); variable++) {
      if (shape.definition(variable) instanceof Definition.Sum sum
          && IntStream.of(sum.inputs())
              .allMatch(input -> axes.contains(input) && shape.axis(input).isOrdered())) {
        for (int sign = -1; sign <= 1; sign += 2) {
          double limit = sign * (sign > 0 ? box.high : box.low)[variable];
          if (limit < sign * (sign > 0 ? sum.span(box).high() : sum.span(box).low())) {
            double[] face = new double[axes.size() + 1];
            for (int n = 0; n < sum.inputs().length; n++) {
              face[axes.indexOf(sum.inputs()[n])] = sign * sum.factors()[n];
            }
            face[axes.size()] = limit - sign * sum.constant();
            faces.add(face);
          }
        }
      }
    }
    return faces.stream();
  }

  /** For pairs of axes, the corners of the box that no piece comes near. */
  private Stream<double[]> diagonals() {
    int[] places =
        IntStream.range(0, pieces.isEmpty() ? 0 : shape.axes.length)
            .filter(
                i ->
                    shape.axis(shape.axes[i]).isOrdered()
                        && box.width(shape.axes[i]) > 0
                        && Double.isFinite(box.width(shape.axes[i])))
            .limit(PAIRED)
            .toArray();
    List<double[]> faces = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      for (int j = 0; j < 4 * i; j++) {
        int first = shape.axes[places[i]];
        int second = shape.axes[places[j / 4]];
        double one = (j % 2 == 0 ? 1 : -1) / box.width(first);
        double other = (j % 4 < 2 ? 1 : -1) / box.width(second);
        Definition.Sum sum =
            new Definition.Sum(new int[] {first, second}, new double[] {one, other}, 0);
        double limit = most(each -> sum.span(each).high());
        if (limit < sum.span(box).high() - 0.1) {
          double[] face = new double[shape.axes.length + 1];
          face[places[i]] = one;
          face[places[j / 4]] = other;
          face[shape.axes.length] = limit;
          faces.add(face);
        }
      }
    }
    return faces.stream();
  }

  private double most(ToDoubleFunction<Box> end) {
    return pieces.stream().mapToDouble(end).max().orElseThrow();
  }
}
