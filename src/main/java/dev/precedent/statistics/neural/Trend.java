package dev.precedent.statistics.neural;

import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How one number of the solution changes between two problems: the difference of a smooth function
 * that is fitted to the cases. Only such differences are ever asked for, and they adjust a
 * precedent's own number. Threads may share it.
 */
public final class Trend {
  private static final int MEMBERS = 3;
  private static final Smoothing SMOOTHING = new Smoothing(3, 40);

  /** Errors count as at least this, in standard deviations, lest few cases be fitted exactly. */
  private static final double LEAST_ERROR = 0.05;

  /**
   * What is stored.
   *
   * @param target the number
   * @param log whether it changes by factors, and not by amounts
   * @param deviation the unit of the model's outputs
   * @param reach the most by which an adjustment moves it
   * @param neverNegative whether it must stay at 0 or above, as it is in every case
   * @param strength the part of a difference that is applied
   */
  public record Fit(
      String target,
      boolean log,
      double deviation,
      double reach,
      boolean neverNegative,
      double strength,
      NeuralModel model) {
    public Fit at(double newStrength) {
      return new Fit(target, log, deviation, reach, neverNegative, newStrength, model);
    }

    /** A number after a difference. */
    public double moved(double number, double difference) {
      double change = strength * Math.max(-reach, Math.min(reach, deviation * difference));
      double moved = log ? number * Math.exp(change) : number + change;
      return neverNegative && number >= 0 ? Math.max(0, moved) : moved;
    }

    /** The same after a renaming; none if that removes the number or one of its inputs. */
    public Optional<Fit> renamed(Renaming renaming) {
      String name = target.equals(renaming.attribute()) ? renaming.name() : target;
      return name.isEmpty()
          ? Optional.empty()
          : model
              .renamed(renaming)
              .map(each -> new Fit(name, log, deviation, reach, neverNegative, strength, each));
    }
  }

  private final Fit fit;
  private final List<Feature> features;

  public Trend(Fit fit, Vocabulary vocabulary) {
    this.fit = fit;
    features = fit.model.features(vocabulary);
    vocabulary.require(fit.target);
  }

  /** Learns one at full strength, from a number of each case. Those must differ. */
  public static Fit learn(String target, TrainingInputs inputs, double[] numbers, long seed) {
    boolean log = Objects.equals(EncodedFeature.logShift(numbers), 0.0);
    double[] scaled = log ? DoubleStream.of(numbers).map(Math::log).toArray() : numbers;
    double mean = StatUtils.mean(scaled);
    double deviation = Math.sqrt(StatUtils.populationVariance(scaled));
    double[] wanted = DoubleStream.of(scaled).map(x -> (x - mean) / deviation).toArray();
    List<Perceptron> members =
        LongStream.range(0, MEMBERS)
            .parallel()
            .mapToObj(
                i ->
                    PerceptronTrainer.fit(
                        inputs.values, 1, robustLoss(wanted), SMOOTHING, seed + i))
            .toList();
    return new Fit(
        target,
        log,
        Numbers.significant(deviation, 4),
        Numbers.significant(StatUtils.max(scaled) - StatUtils.min(scaled), 2),
        StatUtils.min(numbers) >= 0,
        1,
        new NeuralModel(inputs.features, members));
  }

  /**
   * An error counts by its square up to the usual one, and by its size beyond. Dividing by the
   * usual error lets clean cases bend the function more than noisy ones.
   */
  private static PerceptronTrainer.Loss robustLoss(double[] wanted) {
    double[] usual = {1};
    return (outputs, rows) -> {
      double sum = 0;
      for (int i = 0; i < rows.length; i++) {
        double error = outputs[0][i] - wanted[rows[i]];
        sum += Math.abs(error);
        outputs[0][i] =
            (float)
                (error
                    / Math.sqrt(error * error + usual[0] * usual[0])
                    / Math.max(LEAST_ERROR, usual[0]));
      }
      usual[0] += (sum / rows.length - usual[0]) / 10 + 1e-6;
    };
  }

  public Fit fit() {
    return fit;
  }

  /** Those of the problem, and the solution's categories. */
  public List<Feature> features() {
    return features;
  }

  /** From each of some cases to a problem. What either of the two lacks makes no difference. */
  public Differences between(Values problem, List<Values> cases) {
    double[][] asked = new double[features.size()][cases.size()];
    double[][] stored = new double[features.size()][cases.size()];
    for (int f = 0; f < asked.length; f++) {
      Feature feature = features.get(f);
      double own = feature.read(problem.get(feature.name()));
      for (int i = 0; i < cases.size(); i++) {
        double other = feature.read(cases.get(i).get(feature.name()));
        asked[f][i] = Double.isNaN(own) ? other : own;
        stored[f][i] = Double.isNaN(other) ? own : other;
      }
    }
    List<EncodedFeature> inputs = fit.model.inputs();
    return new Differences(NeuralModel.encode(inputs, asked), NeuralModel.encode(inputs, stored));
  }

  /** What {@link Fit#moved} takes, for each case. */
  public final class Differences {
    private final List<Perceptron.Pass> asked = new ArrayList<>();
    private final List<Perceptron.Pass> stored = new ArrayList<>();

    private Differences(float[][] problems, float[][] cases) {
      for (Perceptron member : fit.model.members()) {
        asked.add(member.new Pass(problems));
        stored.add(member.new Pass(cases));
      }
    }

    public double[] totals() {
      double[] totals = new double[asked.get(0).outputs[0].length];
      for (int m = 0; m < asked.size(); m++) {
        for (int i = 0; i < totals.length; i++) {
          totals[i] +=
              (double) (asked.get(m).outputs[0][i] - stored.get(m).outputs[0][i]) / asked.size();
        }
      }
      return totals;
    }

    /** Each feature's part in those. */
    public double[][] parts() {
      double[][] parts = new double[features.size()][asked.get(0).outputs[0].length];
      for (int m = 0; m < asked.size(); m++) {
        Iterator<float[]> rows =
            Arrays.asList(asked.get(m).contributions(stored.get(m))).iterator();
        for (int f = 0; f < parts.length; f++) {
          for (int input = fit.model.inputs().get(f).means().size(); input > 0; input--) {
            float[] row = rows.next();
            for (int i = 0; i < row.length; i++) {
              parts[f][i] += (double) row[i] / asked.size();
            }
          }
        }
      }
      return parts;
    }
  }
}
