package dev.precedent.statistics.forest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A forest, and what it showed on the rows that each tree left out (Breiman 2001). */
public final class TrainedForest {
  /** Trees that are grown before their guesses are added up and dropped. */
  private static final int BATCH = 16;

  private final Forest forest;
  private final double[] importance;
  private final double[] losses;

  /** Grows a forest on all cores. The result does not depend on their number. */
  public TrainedForest(List<Binned> columns, Targets targets, ForestSettings growth) {
    List<Tree> trees = new ArrayList<>();
    importance = new double[columns.size()];
    double[][] sums = new double[1 + targets.numbers().length][targets.size()];
    int[] counts = new int[targets.size()];
    int[] families = targets.familySizes();
    SplittableRandom random = new SplittableRandom(growth.seed());
    while (trees.size() < growth.trees()) {
      List<SplittableRandom> batch =
          Stream.generate(random::split)
              .limit(Math.min(BATCH, growth.trees() - trees.size()))
              .toList();
      for (TreeGrower grower :
          batch.parallelStream()
              .map(own -> new TreeGrower(columns, targets, families, growth, own))
              .toList()) {
        trees.add(grower.tree);
        Arrays.setAll(importance, feature -> importance[feature] + grower.gains[feature]);
        for (int row = 0; row < counts.length; row++) {
          if (!Float.isNaN(grower.guesses[0][row])) {
            counts[row]++;
            for (int i = 0; i < sums.length; i++) {
              sums[i][row] += grower.guesses[i][row];
            }
          }
        }
      }
    }
    forest = new Forest(columns.stream().map(Binned::feature).toList(), trees);
    losses = new double[counts.length];
    for (int row = 0; row < counts.length; row++) {
      for (int i = 0; i < sums.length && counts[row] > 0; i++) {
        double error = sums[i][row] / counts[row] - (i == 0 ? 1 : targets.numbers()[i - 1][row]);
        losses[row] += i == 0 ? error * error : Math.abs(error);
      }
    }
  }

  public Forest forest() {
    return forest;
  }

  /** How much a feature helped, in no unit; about 0, and as often negative, for a useless one. */
  public double importance(int feature) {
    return importance[feature];
  }

  /** Each row's squared lack of votes for its class, plus the absolute errors of its numbers. */
  public double[] losses() {
    return losses.clone();
  }
}
