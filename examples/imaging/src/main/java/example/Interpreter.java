package example;

import dev.precedent.Reasoner;
import dev.precedent.Search;
import dev.precedent.model.Case;
import dev.precedent.model.Limits;
import dev.precedent.model.Picture;
import dev.precedent.model.Precedent;
import dev.precedent.model.Raster;
import dev.precedent.model.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Image interpretation at four levels: pixels, shapes, words made by rules, and the whole. */
final class Interpreter implements AutoCloseable {
  private final Advisor advisor;
  private final Reasoner features = Reasoner.openResources("features");
  private final Reasoner findings = Reasoner.openResources("findings");
  private final Steps steps;

  /** The advisor stays the caller's to close. */
  Interpreter(Advisor advisor) {
    this.advisor = advisor;
    steps =
        new Steps(
            Map.of(
                "choose",
                this::choose,
                "segment",
                this::segment,
                "describe",
                this::describe,
                "interpret",
                this::interpret));
  }

  /** Retains each scene, as an inspector has outlined and named it, and marks the prototypes. */
  void study(List<Scene> scenes) {
    for (Scene scene : scenes) {
      Interpretation work = new Interpretation(scene.picture());
      work.shape = new Shape(scene.picture().pixels(), scene.truth());
      describe(work);
      findings.confirm(findings.solve(problem(work)).id(), Map.of("finding", scene.finding()));
    }
    findings.cases().list(0, Integer.MAX_VALUE).stream()
        .collect(Collectors.groupingBy(Case::solution))
        .values()
        .forEach(
            kind -> {
              Case typical = Collections.max(kind, Comparator.comparingDouble(this::typicality));
              kind.forEach(
                  each ->
                      findings.cases().edit(each.id(), Map.of("prototype", each.equals(typical))));
            });
  }

  /** From a picture to its description. */
  Interpretation interpret(Picture picture) {
    Interpretation work = new Interpretation(picture);
    steps.run(work);
    return work;
  }

  /** From a picture to those that are like it. */
  List<Case> picturesLike(Picture picture, int count) {
    return nearest(interpret(picture).best().whole().problem().known(), Search.DEFAULT.top(count));
  }

  /** From words to pictures: the prototype that fits the words lends them its silhouette. */
  List<Case> picturesOf(Map<String, String> words, int count) {
    Case prototype = nearest(words, Search.DEFAULT.where("prototype").top(1)).get(0);
    Map<String, Object> problem = new HashMap<>(words);
    problem.put("silhouette", prototype.get("silhouette"));
    return nearest(problem, Search.DEFAULT.top(count));
  }

  private void choose(Interpretation work) {
    List<Setting> settings = advisor.advise(work.picture.pixels());
    work.setting = settings.get(work.getAttempts().size() % settings.size());
  }

  private void segment(Interpretation work) {
    Raster pixels = work.picture.pixels();
    work.shape = new Shape(pixels, work.setting.segment(pixels));
  }

  private void describe(Interpretation work) {
    work.words = features.dryRun(work.shape.measurements());
  }

  private void interpret(Interpretation work) {
    work.getAttempts()
        .add(new Interpretation.Attempt(work.setting, work.words, findings.dryRun(problem(work))));
  }

  private static Map<String, Value> problem(Interpretation work) {
    return work.words
        .solution()
        .with(Map.of("picture", work.picture, "silhouette", work.shape.silhouette()))
        .known();
  }

  /** How like the cases of its own finding a case is, in sum. */
  private double typicality(Case one) {
    return findings
        .retriever(Search.DEFAULT.top(Limits.PRECEDENTS))
        .retrieve(one.problem().known())
        .stream()
        .filter(other -> other.solution().equals(one.solution()))
        .mapToDouble(Precedent::similarity)
        .sum();
  }

  private List<Case> nearest(Map<String, ?> problem, Search search) {
    return findings.retriever(search).retrieve(problem).stream()
        .map(each -> findings.cases().get(each.id()))
        .toList();
  }

  @Override
  public void close() {
    features.close();
    findings.close();
  }
}
