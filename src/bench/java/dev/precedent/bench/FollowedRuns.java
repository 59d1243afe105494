package dev.precedent.bench;

import dev.precedent.learning.runs.LearningRun;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What it saves and costs to follow earlier runs. Each set is learned in two halves: once with
 * every design, and once after the runs of all other sets.
 */
final class FollowedRuns {
  private FollowedRuns() {}

  static void print() throws IOException {
    List<String> names = Stream.concat(Accuracy.CLASSES.stream(), Accuracy.WIDER.stream()).toList();
    Map<String, List<LearningRun>> runs = new HashMap<>();
    double[][] sums = new double[2][3];
    for (int pass = 0; pass < 2; pass++) {
      boolean follows = pass == 1;
      double[] sum = sums[pass];
      for (String name : names) {
        try (PublicSet set = new PublicSet(name)) {
          for (PublicSet.Split split : set.splits(2)) {
            set.with(
                "followRuns: " + follows,
                split.seen(),
                reasoner -> {
                  reasoner
                      .renewals()
                      .addRuns(
                          names.stream()
                              .filter(other -> follows && !other.equals(name))
                              .flatMap(other -> runs.get(other).stream())
                              .toList());
                  long start = System.nanoTime();
                  sum[0] += reasoner.learn().designs();
                  sum[1] += (System.nanoTime() - start) / 1e9;
                  sum[2] +=
                      100.0
                          * split.held().parallelStream()
                              .filter(
                                  each ->
                                      PublicSet.isRight(
                                          reasoner.dryRun(each.problem().known()), each))
                              .count()
                          / split.held().size();
                  runs.putIfAbsent(name, reasoner.renewals().runs());
                });
          }
        }
      }
      Patterns.print(
          "| %s | %.1f designs | %.1f s | %.2f |",
          follows ? "Following runs" : "Every design",
          sum[0] / 2 / names.size(),
          sum[1] / 2 / names.size(),
          sum[2] / 2 / names.size());
    }
  }
}
