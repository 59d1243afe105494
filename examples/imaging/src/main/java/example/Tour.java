package example;

import dev.precedent.model.Case;
import dev.precedent.model.Raster;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Trains both applications on generated scenes, and tries them on others. */
public final class Tour implements AutoCloseable {
  final Advisor advisor = new Advisor();
  final Interpreter interpreter = new Interpreter(advisor);
  final List<Scene> heldOut;

  Tour(int heldOutScenes) {
    heldOut = Scene.generate(heldOutScenes, 2);
    List<Scene> known = Scene.generate(120, 1);
    known.forEach(advisor::practise);
    interpreter.study(known.subList(0, 48));
  }

  /** The mean quality on the held-out scenes, when each gets the advised setting. */
  double advisedQuality() {
    return heldOut.stream()
        .mapToDouble(
            scene -> {
              Raster pixels = scene.picture().pixels();
              return scene.quality(advisor.advise(pixels).get(0).segment(pixels));
            })
        .average()
        .orElseThrow();
  }

  /** The same for the one setting of the grid that does best on those very scenes. */
  double bestFixedQuality() {
    return Collections.max(
        heldOut.stream()
            .flatMap(scene -> Setting.search(scene).entrySet().stream())
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getKey, Collectors.averagingDouble(Map.Entry::getValue)))
            .values());
  }

  public static void main(String[] args) {
    try (Tour tour = new Tour(1_000)) {
      System.out.printf(
          "Overlap with the true masks: advised %.3f, best fixed setting %.3f%n",
          tour.advisedQuality(), tour.bestFixedQuality());
      int first = 0;
      int last = 0;
      int looped = 0;
      for (Scene scene : tour.heldOut) {
        Interpretation work = tour.interpreter.interpret(scene.picture());
        first += work.getAttempts().get(0).finding().equals(scene.finding()) ? 1 : 0;
        last += work.best().finding().equals(scene.finding()) ? 1 : 0;
        looped += work.getAttempts().size() > 1 ? 1 : 0;
      }
      System.out.printf(
          "Right of %d: %d at the first try, %d after %d were segmented again%n",
          tour.heldOut.size(), first, last, looped);
      System.out.println(
          "Round, with a fuzzy margin: "
              + findings(
                  tour.interpreter.picturesOf(Map.of("form", "round", "margin", "fuzzy"), 3)));
      Scene crack = tour.heldOut.get(2);
      System.out.println(
          "A "
              + crack.finding()
              + " is read as "
              + tour.interpreter.interpret(crack.picture()).description());
      System.out.println(
          "Like a "
              + crack.finding()
              + ": "
              + findings(tour.interpreter.picturesLike(crack.picture(), 3)));
    }
  }

  /** Each case's finding; its picture is {@code get("picture")}. */
  static List<String> findings(List<Case> cases) {
    return cases.stream().map(each -> each.get("finding").toString()).toList();
  }

  @Override
  public void close() {
    interpreter.close();
    advisor.close();
  }
}
