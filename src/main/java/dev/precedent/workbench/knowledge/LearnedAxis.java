package dev.precedent.workbench.knowledge;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.ValueLabels;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says in words what an attribute is that learning has added. */
final class LearnedAxis {
  private static final int NAMED = 3;

  private LearnedAxis() {}

  /** One of many inputs is told by those that move it most, each across its range. */
  static String described(Formula formula, ValueLabels words) {
    if (formula.inputs().size() <= 2) {
      return "Added by learning, since it tells the answers apart: " + formula.text();
    }
    Map<String, Double> effects = new HashMap<>();
    formula
        .inputs()
        .forEach(
            name ->
                effects.put(
                    name, valueAt(formula, words, name, 1) - valueAt(formula, words, name, 0)));
    List<String> strongest =
        effects.entrySet().stream()
            .filter(each -> Math.abs(each.getValue()) > 0)
            .sorted(
                Map.Entry.<String, Double>comparingByValue(
                        Comparator.comparingDouble(effect -> -Math.abs(effect)))
                    .thenComparing(Map.Entry::getKey))
            .limit(NAMED)
            .map(
                each ->
                    (each.getValue() > 0 ? "rises with " : "falls with ")
                        + words.title(each.getKey()))
            .toList();
    return "Added by learning: a weighted sum of "
        + Spelling.count(formula.inputs().size(), "finding")
        + ", along which the answers differ most."
        + (strongest.isEmpty() ? "" : " Above all it " + String.join(", ", strongest) + ".");
  }

  /** With one input at an end of its range, and the others in the middle of theirs. */
  private static double valueAt(Formula formula, ValueLabels words, String moved, double end) {
    return formula.evaluate(
                name ->
                    words.vocabulary().require(name).type() instanceof Type.Ordered line
                            && line.range() != null
                        ? line.at(
                            line.range().low()
                                + line.range().width() * (name.equals(moved) ? end : 0.5))
                        : Value.UNKNOWN)
            instanceof Value.Real number
        ? number.value()
        : Double.NaN;
  }
}
