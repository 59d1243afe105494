package dev.precedent.cli.output;

import static dev.precedent.model.words.Texts.percent;
import static java.util.stream.Collectors.joining;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Figures;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows an evaluation beside the trivial baseline. */
public final class EvaluationPrinter {
  /** Past this many classes, a matrix is unreadable and the commonest mistakes are listed. */
  public static final int CLASSES = 40;

  private EvaluationPrinter() {}

  public static void show(Evaluation evaluation, Terminal terminal) {
    terminal.line(
        "Answered "
            + Spelling.count(evaluation.cases(), "held-out case")
            + " ("
            + evaluation.method()
            + "): "
            + evaluation.statuses().entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(joining(", "))
            + ".");
    if (!evaluation.classes().isEmpty()) {
      TextTable figures = new TextTable("", "Precedent", "Always the commonest").alignRight(1, 2);
      figures.row(
          "Accuracy", percent(evaluation.accuracy()), percent(evaluation.baseline().accuracy()));
      figures.row(
          "Balanced accuracy",
          percent(evaluation.balancedAccuracy()),
          percent(evaluation.baseline().balancedAccuracy()));
      figures.row("ROC area", percent(evaluation.rocArea()), "");
      figures.row("Calibration error", percent(evaluation.calibrationError()), "");
      terminal.table(figures);
      terminal.table(answered(evaluation));
      TextTable classes =
          new TextTable("#", "Class", "Cases", "Recall", "Precision").alignRight(0, 2, 3, 4);
      int number = 0;
      for (Evaluation.ClassResult each : evaluation.classes()) {
        classes.row(
            Integer.toString(++number),
            each.name(),
            Integer.toString(each.cases()),
            percent(each.recall()),
            percent(each.precision()));
      }
      terminal.table(classes.first(CLASSES));
      terminal.table(
          evaluation.classes().size() <= CLASSES
              ? matrix(evaluation.confusion())
              : mistakes(evaluation.confusion()));
    }
    if (!evaluation.parts().isEmpty()) {
      terminal.table(parts(evaluation.parts()));
    }
    numbers(evaluation.numbers(), terminal);
    terminal.table(partial(evaluation));
    terminal.list("Notes:", evaluation.notes());
  }

  private static TextTable parts(List<Evaluation.PartResult> parts) {
    TextTable table =
        new TextTable(
                "", "F1", "Precision", "Recall", "Exact", "Nearest case", "Always the commonest")
            .alignRight(1, 2, 3, 4, 5, 6);
    parts.forEach(
        each ->
            table.row(
                each.attribute(),
                Texts.score(each.f1()),
                Texts.score(each.precision()),
                Texts.score(each.recall()),
                percent(each.exact()),
                Texts.score(each.nearest()),
                Texts.score(each.baseline())));
    return table;
  }

  private static TextTable partial(Evaluation evaluation) {
    boolean classes = evaluation.accuracy() != null || !evaluation.parts().isEmpty();
    TextTable table =
        new TextTable(
                "Findings given",
                "Without review",
                "Wrong of those",
                "Calibration error",
                classes ? "Accuracy" : "Within interval")
            .alignRight(0, 1, 2, 3, 4);
    evaluation
        .partial()
        .forEach(
            each ->
                table.row(
                    percent(each.findings()),
                    percent(each.unreviewed()),
                    percent(each.error()),
                    percent(each.calibrationError()),
                    classes ? percent(each.accuracy()) : percent(each.withinInterval())));
    return table;
  }

  public static void numbers(List<Evaluation.NumberResult> numbers, Terminal terminal) {
    if (!numbers.isEmpty()) {
      TextTable table =
          new TextTable(
                  "Number",
                  "Cases tried",
                  "Mean absolute error",
                  "Always the mean",
                  "Within interval")
              .alignRight(1, 2, 3, 4);
      numbers.forEach(
          each ->
              table.row(
                  each.attribute(),
                  Integer.toString(each.cases()),
                  Numbers.rounded(each.meanAbsoluteError()),
                  Numbers.rounded(each.baseline()),
                  percent(each.withinInterval())));
      terminal.table(table);
    }
  }

  /** Two sets of figures from the same held-out cases. */
  static TextTable compare(int cases, Figures before, Figures after) {
    TextTable table =
        new TextTable("On " + Spelling.count(cases, "held-out case"), "Before", "After")
            .alignRight(1, 2);
    if (before.accuracy() != null) {
      table.row("Accuracy", percent(before.accuracy()), percent(after.accuracy()));
      table.row(
          "Balanced accuracy",
          percent(before.balancedAccuracy()),
          percent(after.balancedAccuracy()));
    }
    before
        .f1()
        .forEach(
            (name, f1) ->
                table.row(
                    "F1 of " + name,
                    Texts.score(f1),
                    Texts.score(after.f1().getOrDefault(name, f1))));
    before
        .meanAbsoluteErrors()
        .forEach(
            (name, error) ->
                table.row(
                    "Mean error of " + name,
                    Numbers.rounded(error),
                    Numbers.rounded(after.meanAbsoluteErrors().getOrDefault(name, error))));
    return table;
  }

  private static TextTable answered(Evaluation evaluation) {
    TextTable table = new TextTable("Answers", "Share", "Accuracy").alignRight(1, 2);
    BiConsumer<String, Evaluation.Answered> row =
        (label, some) -> table.row(label, percent(some.share()), percent(some.accuracy()));
    Optional.ofNullable(evaluation.unreviewed())
        .ifPresent(some -> row.accept("Without review", some));
    evaluation
        .byConfidence()
        .forEach(some -> row.accept("Confidence from " + percent(some.confidence()), some));
    return table;
  }

  private static TextTable matrix(Map<String, Map<String, Integer>> confusion) {
    List<String> answers =
        Stream.concat(
                confusion.keySet().stream(),
                confusion.values().stream().flatMap(row -> row.keySet().stream()))
            .distinct()
            .toList();
    Stream<String> headings =
        IntStream.range(0, answers.size())
            .mapToObj(i -> i < confusion.size() ? "#" + (i + 1) : answers.get(i));
    TextTable table =
        new TextTable(Stream.concat(Stream.of("True class, answered as"), headings).toList())
            .repeating(1)
            .alignRight(IntStream.rangeClosed(1, answers.size()).toArray());
    confusion.forEach(
        (truth, row) ->
            table.row(
                Stream.concat(
                        Stream.of("#" + (answers.indexOf(truth) + 1) + " " + truth),
                        answers.stream().map(answer -> Objects.toString(row.get(answer), ".")))
                    .toList()));
    return table;
  }

  private static TextTable mistakes(Map<String, Map<String, Integer>> confusion) {
    record Mistake(String truth, String answer, int times) {}
    TextTable table = new TextTable("True class", "Most often mistaken for", "Times").alignRight(2);
    confusion.entrySet().stream()
        .flatMap(
            row ->
                row.getValue().entrySet().stream()
                    .map(cell -> new Mistake(row.getKey(), cell.getKey(), cell.getValue())))
        .filter(mistake -> !mistake.truth.equals(mistake.answer))
        .sorted(Comparator.comparingInt(Mistake::times).reversed())
        .limit(CLASSES)
        .forEach(
            mistake -> table.row(mistake.truth, mistake.answer, Integer.toString(mistake.times)));
    return table;
  }
}
