package dev.precedent.statistics.neural;

import dev.precedent.model.Values;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The features that networks are fitted to, with the inputs of each training case. */
public final class TrainingInputs {
  /** The features that come after so many inputs are left out. */
  private static final int MOST = 300;

  /** The part of an input's weight that it has however little it seems to tell. */
  private static final double FLOOR = 0.4;

  final List<EncodedFeature> features = new ArrayList<>();
  final float[][] values;

  /** An importance is 1 on average, and 0 for a feature that tells nothing. */
  public TrainingInputs(
      List<Feature> offered, ToDoubleFunction<Feature> importance, List<Values> cases) {
    List<float[]> rows = new ArrayList<>();
    for (Feature feature :
        offered.stream().sorted(Comparator.comparingDouble(importance).reversed()).toList()) {
      if (rows.size() < MOST) {
        double[] read =
            cases.stream().mapToDouble(each -> feature.read(each.get(feature.name()))).toArray();
        EncodedFeature.of(
                feature, read, FLOOR + (1 - FLOOR) * Math.sqrt(importance.applyAsDouble(feature)))
            .filter(each -> !each.means().isEmpty())
            .ifPresent(
                each -> {
                  features.add(each);
                  Collections.addAll(rows, each.encode(read));
                });
      }
    }
    values = rows.toArray(float[][]::new);
  }

  public boolean isEmpty() {
    return features.isEmpty();
  }
}
