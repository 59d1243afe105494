package dev.precedent.workbench;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static java.util.Objects.requireNonNull;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** An evaluation as figures and plots, for the workbench and for a report. */
record EvaluationView(Evaluation result, ValueLabels words) {
  private static final int MOST_CURVES = 6;
  private static final int MOST_CLASSES = 40;
  private static final List<Plot.Point> DIAGONAL =
      List.of(new Plot.Point(0, 0), new Plot.Point(1, 1));

  DomContent content() {
    return each(
        Widgets.note(Spelling.count(result.cases(), "case") + "; " + result.method() + "."),
        Widgets.warnings(result.notes()),
        tiles(),
        iff(!result.partial().isEmpty(), partial()),
        result.calibration().isEmpty()
            ? Widgets.note(
                "The plots are for categories, and this domain answers with numbers alone.")
            : each(
                Widgets.box(
                    "plots",
                    div(h3("Accuracy against review load"), reviewLoad()),
                    div(h3("Calibration"), calibration()),
                    iff(!result.roc().isEmpty(), div(h3("ROC"), roc()))),
                iff(result.accuracy() != null, each(h3("Confusion matrix"), confusion()))));
  }

  private DomContent tiles() {
    Evaluation.Answered alone = result.unreviewed();
    return Widgets.box(
        "tiles",
        iff(
            result.accuracy() != null,
            each(
                Widgets.tile(
                    "Accuracy",
                    Texts.percent(result.accuracy()),
                    "Always the commonest: " + Texts.percent(result.baseline().accuracy())),
                Widgets.tile(
                    "Balanced accuracy",
                    Texts.percent(result.balancedAccuracy()),
                    "Each class counts alike"),
                Widgets.tile(
                    "Review load in this evaluation",
                    Numbers.percent(alone == null ? 1 : 1 - alone.share()),
                    alone == null
                        ? "Every answer waits for a person"
                        : Numbers.percent(alone.accuracy()) + " of the others were right"))),
        each(
            result.parts(),
            each ->
                Widgets.tile(
                    "F1 of " + words.title(each.attribute()),
                    Texts.score(each.f1()),
                    "The nearest case alone: " + Texts.score(each.nearest()))),
        each(
            result.numbers(),
            each ->
                Widgets.tile(
                    "Mean error of " + words.heading(each.attribute()),
                    Numbers.rounded(each.meanAbsoluteError()),
                    "Always the mean: " + Numbers.rounded(each.baseline()))));
  }

  private DomContent partial() {
    return each(
        h3("With findings missing"),
        Widgets.box(
            "compact",
            Widgets.grid(
                List.of(
                    "Findings given", "Review load ", "Wrong of the others ", "Calibration error "),
                result.partial().stream()
                    .map(
                        each ->
                            tr(
                                Widgets.rowHeading(text(Numbers.percent(each.findings()))),
                                Widgets.figureCell(Numbers.percent(1 - each.unreviewed())),
                                Widgets.figureCell(Texts.percent(each.error())),
                                Widgets.figureCell(Numbers.percent(each.calibrationError())))))));
  }

  private DomContent reviewLoad() {
    Function<Evaluation.Answered, Plot.Point> point =
        each -> new Plot.Point(1 - each.share(), each.accuracy());
    List<Plot.Line> lines =
        Stream.of(
                new Plot.Line(
                    "Reviewing the least confident",
                    Plot.Look.DOTTED,
                    result.byConfidence().stream().map(point).toList()),
                new Plot.Line(
                    "As set now",
                    Plot.Look.DOTTED,
                    Stream.ofNullable(result.unreviewed()).map(point).toList()))
            .filter(line -> !line.points().isEmpty())
            .toList();
    double least =
        lines.stream()
            .flatMap(line -> line.points().stream())
            .mapToDouble(Plot.Point::y)
            .min()
            .orElse(0);
    return new Plot(
            "Review load",
            "Accuracy of the rest",
            true,
            Math.max(0, Math.floor(least * 10 - 0.2) / 10),
            lines)
        .drawn(
            "With no review, "
                + Texts.percent(
                    result.byConfidence().isEmpty()
                        ? null
                        : result.byConfidence().get(result.byConfidence().size() - 1).accuracy())
                + " of the answers are right.");
  }

  private DomContent calibration() {
    return new Plot(
            "Confidence",
            "Right",
            true,
            0,
            List.of(
                new Plot.Line(
                    "Answers",
                    Plot.Look.DOTTED,
                    result.calibration().stream()
                        .map(bin -> new Plot.Point(bin.confidence(), bin.accuracy()))
                        .toList()),
                new Plot.Line("Ideal", Plot.Look.REFERENCE, DIAGONAL)))
        .drawn(
            "Confidence and accuracy lie "
                + Texts.percent(result.calibrationError())
                + " apart on average. A dot may rest on few answers.");
  }

  private DomContent roc() {
    Stream<Plot.Line> curves =
        result.roc().stream()
            .sorted(Comparator.comparingDouble(Evaluation.Roc::area))
            .limit(MOST_CURVES)
            .map(
                each ->
                    new Plot.Line(
                        each.name(),
                        Plot.Look.PLAIN,
                        each.points().stream()
                            .map(
                                rates ->
                                    new Plot.Point(rates.falsePositive(), rates.truePositive()))
                            .toList()));
    return new Plot(
            "False alarms",
            "Found",
            true,
            0,
            Stream.concat(curves, Stream.of(new Plot.Line("Chance", Plot.Look.REFERENCE, DIAGONAL)))
                .toList())
        .drawn(
            "The mean area is "
                + Texts.score(requireNonNull(result.rocArea()))
                + "."
                + (result.roc().size() > MOST_CURVES
                    ? " The " + MOST_CURVES + " weakest classes are drawn."
                    : ""));
  }

  private DomContent confusion() {
    List<Evaluation.ClassResult> classes =
        result.classes().stream()
            .sorted(Comparator.comparingInt(each -> -each.cases()))
            .limit(MOST_CLASSES)
            .toList();
    List<String> truths = classes.stream().map(Evaluation.ClassResult::name).toList();
    Function<String, Map<String, Integer>> given =
        truth -> result.confusion().getOrDefault(truth, Map.of());
    List<String> answers =
        Stream.concat(
                truths.stream(),
                truths.stream().flatMap(truth -> given.apply(truth).keySet().stream()))
            .distinct()
            .limit(2 * MOST_CLASSES)
            .toList();
    return each(
        new HeatMap("Each row is what held, and each column what was answered.", truths, answers)
            .drawn(
                (row, column) -> {
                  int count = given.apply(truths.get(row)).getOrDefault(answers.get(column), 0);
                  return new HeatMap.Cell(
                      (double) count / classes.get(row).cases(),
                      count == 0 ? "" : ValueLabels.count(count),
                      !row.equals(column));
                }),
        iff(
            result.classes().size() > MOST_CLASSES,
            Widgets.note(
                "The " + MOST_CLASSES + " largest of " + result.classes().size() + " classes.")));
  }
}
