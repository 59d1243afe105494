package dev.precedent.monitoring;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Promise;
import dev.precedent.model.Numbers;
import dev.precedent.model.process.Alarm;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.model.words.WordedTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A monitoring report in words. */
public record MonitorWording(MonitorReport report) {
  /** The main figures, in sentences. */
  public List<String> summary() {
    LiveFigures all = report.figures();
    if (all.decisions() == 0) {
      return List.of("There is no decision to report on.");
    }
    List<String> lines =
        new ArrayList<>(
            List.of(
                "%s from %s to %s, with %s."
                    .formatted(
                        Spelling.count(all.decisions(), "decision"),
                        report.from(),
                        report.to(),
                        Spelling.count(all.outcomes(), "outcome"))));
    if (all.accuracy() != null) {
      lines.add(
          "The accuracy is %s, give or take %s."
                  .formatted(
                      Texts.percent(all.accuracy()),
                      Spelling.count(
                          Math.max(1, Math.round(100 * requireNonNull(all.margin()))), "point"))
              + (all.promised() == null
                  ? ""
                  : " The confidence promised " + Texts.percent(all.promised()) + ".")
              + (Texts.percent(all.accuracy()).equals(Texts.percent(all.observedAccuracy()))
                  ? ""
                  : " Of the outcomes alone "
                      + Texts.percent(all.observedAccuracy())
                      + " are right, but some kinds of answer get an outcome more often than"
                      + " others."));
    }
    if (all.unreviewedError() != null) {
      lines.add(
          "Of the answers that were sure enough to skip review, %s are wrong, going by %s."
                  .formatted(
                      Texts.percent(all.unreviewedError()),
                      Spelling.count(all.unreviewedOutcomes(), "outcome"))
              + (report.errorLimit() == null
                  ? ""
                  : " The limit is " + Texts.percent(report.errorLimit()) + "."));
    }
    report
        .tolerances()
        .forEach(
            (name, tolerance) ->
                lines.add(
                    "An answer counts as right if %s is off by %s at most."
                        .formatted(name, Numbers.rounded(tolerance))));
    all.meanAbsoluteErrors()
        .forEach(
            (name, error) ->
                lines.add("The mean error of " + name + " is " + Numbers.rounded(error) + "."));
    lines.add(
        Texts.percent(all.reviewLoad())
            + " of the decisions went to review."
            + (all.secondsToVerdict() == null
                ? ""
                : " Half of the verdicts came within " + time(all.secondsToVerdict()) + "."));
    Promise heldOut = report.heldOut();
    if (heldOut != null) {
      lines.add(heldOut(heldOut));
    }
    return lines;
  }

  public static String heldOut(Promise figures) {
    return "Of %s, %s were answered rightly. "
            .formatted(
                Spelling.count(figures.answers(), "held-out answer"),
                Texts.percent(figures.accuracy()))
        + (figures.unreviewed() == 0
            ? "None was sure enough to skip review."
            : "%s were sure enough to skip review, and %s of those were wrong."
                .formatted(Texts.percent(figures.unreviewed()), Texts.percent(figures.error())));
  }

  public List<String> alarms() {
    return report.alarms().stream().map(MonitorWording::alarm).toList();
  }

  public static String alarm(Alarm alarm) {
    return "An alarm has held since "
        + Texts.time(alarm.since())
        + " UTC. "
        + alarm.message()
        + ".";
  }

  /** Those that have rows. */
  public List<WordedTable> tables() {
    LiveFigures all = report.figures();
    return Stream.of(
            figures("By period", "Period", report.periods()),
            figures("By " + report.by(), report.by(), report.groups()),
            WordedTable.of(
                "Misses by class",
                List.of(
                    "Class",
                    "Outcomes ",
                    "Missed ",
                    "Missed, though sure ",
                    "Recall ",
                    "Taken for"),
                all.classes().stream()
                    .map(
                        each ->
                            List.of(
                                each.name(),
                                count(each.outcomes()),
                                count(each.missed()),
                                count(each.unreviewed()),
                                Texts.percent(each.recall()),
                                each.takenFor()))),
            WordedTable.of(
                "Calibration",
                List.of("Confidence ", "Right ", "Outcomes "),
                all.calibration().stream()
                    .map(
                        each ->
                            List.of(
                                Texts.percent(each.confidence()),
                                Texts.percent(each.accuracy()),
                                count(each.outcomes())))),
            WordedTable.of(
                "Overrides by rule",
                List.of("Rule", "Decisions ", "Outcomes ", "Overridden "),
                all.rules().stream()
                    .map(
                        each ->
                            List.of(
                                each.rule(),
                                count(each.decisions()),
                                count(each.outcomes()),
                                count(each.overridden())))),
            WordedTable.of(
                "The problems by period",
                List.of("Period", "Findings missing ", "Novel ", "Asked or abstained ", "Shifted"),
                report.periods().stream()
                    .map(
                        each ->
                            List.of(
                                each.label(),
                                Texts.percent(each.missing()),
                                Texts.percent(each.novel()),
                                Texts.percent(each.withheld()),
                                Spelling.list(each.shifted())))))
        .filter(each -> !each.rows().isEmpty())
        .toList();
  }

  /** The main figures of some periods or groups. */
  public static WordedTable figures(String title, String heading, List<LiveFigures> parts) {
    return WordedTable.of(
        title,
        List.of(
            heading,
            "Decisions ",
            "Outcomes ",
            "Accuracy ",
            "Promised ",
            "Wrong, though sure ",
            "Reviewed ",
            "Verdict in "),
        parts.stream()
            .map(
                each ->
                    List.of(
                        each.label(),
                        count(each.decisions()),
                        count(each.outcomes()),
                        Texts.percent(each.accuracy()),
                        Texts.percent(each.promised()),
                        Texts.percent(each.unreviewedError()),
                        Texts.percent(each.reviewLoad()),
                        time(each.secondsToVerdict()))));
  }

  private static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static String time(@Nullable Double seconds) {
    if (seconds == null) {
      return "-";
    }
    return seconds < 120
        ? Math.round(seconds) + " s"
        : seconds < 7_200
            ? Math.round(seconds / 60) + " min"
            : seconds < 172_800
                ? Math.round(seconds / 3_600) + " h"
                : Math.round(seconds / 86_400) + " days";
  }
}
