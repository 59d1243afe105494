package dev.precedent.bench;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.Conversation;
import dev.precedent.Evaluated;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Progress;
import dev.precedent.model.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the tables of docs/accuracy.md, for the parts and sets whose names a pattern finds. */
public final class Accuracy {
  static final List<String> CLASSES =
      List.of(
          "heart-c",
          "wdbc",
          "soybean",
          "hypothyroid",
          "dermatology",
          "ai4i",
          "steel-plates",
          "segment",
          "waveform-40");
  static final List<String> WIDER =
      List.of(
          "balance-scale",
          "breast-cancer",
          "car",
          "cmc",
          "column3c",
          "credit-a",
          "ecoli",
          "glass",
          "primary-tumor",
          "sonar",
          "tic-tac-toe",
          "vote");

  /** Several tables read one evaluation, which takes minutes. */
  private static final Map<String, Evaluation> EVALUATIONS = new HashMap<>();

  private static final List<String> NUMBERS = List.of("auto-mpg", "concrete", "cpu", "abalone");

  private static final List<String> WIDER_NUMBERS =
      List.of("fishcatch", "kin8nm", "stock", "triazines");

  private final Predicate<String> wanted;

  /** The figures of one set. */
  @FunctionalInterface
  private interface Row {
    double[] of(PublicSet set) throws IOException;
  }

  private Accuracy(Predicate<String> wanted) {
    this.wanted = wanted;
  }

  public static void main(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Accuracy run = new Accuracy(Pattern.compile(args[0]).asPredicate());
    String peers = "Learned | CatBoost | Best peer";
    run.table(
        "classes",
        CLASSES,
        "%.1f",
        Accuracy::classes,
        "After init | " + peers + " | Learned, balanced");
    run.table(
        "classes-wider",
        WIDER,
        "%.1f",
        Accuracy::classes,
        "After init | " + peers + " | Learned, balanced");
    run.table("numbers", NUMBERS, "%.3f", Accuracy::numbers, peers + " | Within interval");
    run.table(
        "numbers-wider", WIDER_NUMBERS, "%.3f", Accuracy::numbers, peers + " | Within interval");
    String levels =
        Stream.of(100, 90, 60, 30)
            .map(part -> part + "%: unreviewed | Wrong | Calibration error")
            .collect(joining(" | "));
    run.table("missing-init", CLASSES, "%.1f", set -> missing(set, Evaluated.CURRENT), levels);
    run.table("missing-learn", CLASSES, "%.1f", set -> missing(set, Evaluated.LEARNED), levels);
    run.table("wider-init", WIDER, "%.1f", set -> missing(set, Evaluated.CURRENT), levels);
    run.table("wider-learn", WIDER, "%.1f", set -> missing(set, Evaluated.LEARNED), levels);

    run.table(
        "questions",
        List.of("soybean", "dermatology"),
        "%.1f",
        Accuracy::questions,
        "Attributes | Questions asked | Accuracy | With a third at most | With all attributes");
    run.table(
        "adaptation",
        List.of("concrete"),
        "%.2f",
        Accuracy::adaptation,
        "Error before the rules | After them");
    run.table(
        "shuffled",
        List.of("wdbc", "segment"),
        "%.1f",
        Accuracy::shuffled,
        "Balanced accuracy, labels shuffled | Chance");
    run.table(
        "rules",
        CLASSES,
        "%.1f",
        Upkeeping::rules,
        "Kept | Accuracy before | After | Rare classes | With a lower recall");
    run.table(
        "noise",
        CLASSES,
        "%.1f",
        Upkeeping::noise,
        "True labels | A tenth flipped | After maintenance");
    run.table("drift", List.of("segment"), "%.1f", Upkeeping::drift, "IB1 | Forgetting");
    run.table(
        "condense",
        CLASSES,
        "%.1f",
        Upkeeping::condense,
        Stream.of(Condensing.values())
            .map(method -> method + ": kept | Accuracy | Balanced")
            .collect(joining(" | ", "Accuracy | Balanced | ", " | Classes lost")));
    Upkeeping.printTime(run.wanted);
    if (run.wanted.test("forest")) {
      LearningTime.printBesideForest();
    }
    if (run.wanted.test("time")) {
      LearningTime.print();
    }
  }

  private void table(String part, List<String> sets, String format, Row row, String headings)
      throws IOException {
    List<double[]> rows = new ArrayList<>();
    BiConsumer<String, double[]> print =
        (name, figures) ->
            System.out.println(
                DoubleStream.of(figures)
                    .mapToObj(figure -> String.format(Locale.ROOT, format, figure))
                    .collect(joining(" | ", "| " + name + " | ", " |")));
    for (String name : sets.stream().filter(each -> wanted.test(part + " " + each)).toList()) {
      if (rows.isEmpty()) {
        System.out.println(
            "\n| Set | " + headings + " |\n|---|" + headings.replaceAll("[^|]+", "---") + "|");
      }
      try (PublicSet set = new PublicSet(name)) {
        rows.add(row.of(set));
        print.accept(name, rows.get(rows.size() - 1));
      }
    }
    if (rows.size() > 2) {
      print.accept(
          "mean",
          IntStream.range(0, rows.get(0).length)
              .mapToDouble(i -> rows.stream().mapToDouble(each -> each[i]).average().orElseThrow())
              .toArray());
    }
  }

  private static double[] classes(PublicSet set) throws IOException {
    Evaluation learned = evaluation(set, Evaluated.LEARNED);
    double[] anchors = set.anchors();
    return new double[] {
      100 * evaluation(set, Evaluated.CURRENT).accuracy(),
      100 * learned.accuracy(),
      anchors[0],
      anchors[1],
      100 * learned.balancedAccuracy()
    };
  }

  private static Evaluation evaluation(PublicSet set, Evaluated what) {
    return EVALUATIONS.computeIfAbsent(
        set.name + what, key -> set.reasoner.evaluate(set.folds, what, Progress.NONE));
  }

  /** Where every answer was reviewed, none of the others was wrong. */
  private static double[] missing(PublicSet set, Evaluated what) {
    return evaluation(set, what).partial().stream()
        .flatMapToDouble(
            each ->
                DoubleStream.of(
                    each.unreviewed(),
                    requireNonNullElse(each.error(), 0.0),
                    each.calibrationError()))
        .map(fraction -> 100 * fraction)
        .toArray();
  }

  private static double[] numbers(PublicSet set) throws IOException {

    Evaluation.NumberResult learned = evaluation(set, Evaluated.LEARNED).numbers().get(0);
    double[] anchors = set.anchors();
    return new double[] {
      learned.meanAbsoluteError() / learned.baseline(),
      anchors[0],
      anchors[1],
      learned.withinInterval()
    };
  }

  /**
   * Dialogues from an empty problem. A question that the case cannot answer counts, and is skipped.
   */
  private static double[] questions(PublicSet set) throws IOException {
    int attributes = set.reasoner.domain().vocabulary().given().size();
    double[] sums = new double[5];
    set.heldOut(
        (reasoner, held) -> {
          ToDoubleFunction<Decision> right =
              decision -> PublicSet.isRight(decision, held) ? 100 : 0;
          Conversation talk = reasoner.converse(Map.of(), Conversation.SURE);
          Decision early = talk.decision();
          for (int asked = 1; talk.next().isPresent(); asked++) {
            String name = talk.next().orElseThrow().attribute();
            talk.answer(name, held.get(name));
            early = asked <= attributes / 3 ? talk.decision() : early;
            sums[1]++;
          }
          sums[0] += attributes;
          sums[2] += right.applyAsDouble(talk.decision());
          sums[3] += right.applyAsDouble(early);
          sums[4] += right.applyAsDouble(reasoner.dryRun(held.problem().known()));
        });
    return perCase(sums, set);
  }

  /** The same precedents and shares, with their own solutions and with the adapted ones. */
  private static double[] adaptation(PublicSet set) throws IOException {
    double[] sums = new double[2];
    set.heldOut(
        (reasoner, held) -> {
          List<Precedent> cited = reasoner.dryRun(held.problem().known()).precedents();
          ToDoubleFunction<Function<Precedent, Values>> error =
              part ->
                  Math.abs(
                      cited.stream()
                              .mapToDouble(
                                  each ->
                                      each.share()
                                          * part.apply(each).number(set.target).orElseThrow())
                              .sum()
                          - held.solution().number(set.target).orElseThrow());
          sums[0] += error.applyAsDouble(Precedent::solution);
          sums[1] += error.applyAsDouble(Precedent::adapted);
        });
    return perCase(sums, set);
  }

  private static double[] shuffled(PublicSet set) throws IOException {
    List<Case> cases = set.cases();
    List<Case> others = new ArrayList<>(cases);
    Collections.shuffle(others, new Random(1));
    double[] figures = new double[2];
    set.with(
        "",
        IntStream.range(0, cases.size())
            .mapToObj(i -> cases.get(i).with(cases.get(i).problem(), others.get(i).solution()))
            .toList(),
        reasoner -> {
          Evaluation result = reasoner.evaluate(Folds.of(5), Evaluated.LEARNED, Progress.NONE);
          figures[0] = 100 * result.balancedAccuracy();
          figures[1] = 100.0 / result.classes().size();
        });
    return figures;
  }

  private static double[] perCase(double[] sums, PublicSet set) {
    return DoubleStream.of(sums).map(sum -> sum / set.reasoner.cases().count()).toArray();
  }
}
