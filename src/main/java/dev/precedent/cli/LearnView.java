package dev.precedent.cli;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Learned;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Numbers;
import dev.precedent.model.Spelling;
import java.util.Optional;
import java.util.Set;

/** Shows what learning found. */
final class LearnView {
  private static final int ROWS = 15;

  private LearnView() {}

  static void show(LearnReport report, Terminal terminal) {
    terminal.line(
        switch (report.result()) {
          case LEARNED ->
              "Learned from "
                  + Spelling.count(report.cases(), "case")
                  + ", and wrote "
                  + Learned.FOLDER
                  + ".";
          case KEPT_AUTHORED ->
              "Kept the authored knowledge: what was learned is no better, or no better than"
                  + " guessing. "
                  + Learned.FOLDER
                  + " only calibrates the confidence.";
          case KEPT_LEARNED ->
              "Kept what was learned before: the new is no better. Nothing was written.";
        });
    terminal.table(figures(report));
    if (report.result() == LearnReport.Result.LEARNED) {
      terminal.paragraph(method(report));
      TextTable weights = new TextTable("Attribute", "Weight", "Formula").alignRight(1);
      report
          .weights()
          .forEach(
              (name, weight) ->
                  weights.row(
                      name, Numbers.rounded(weight), report.virtual().getOrDefault(name, "")));
      if (Set.copyOf(report.weights().values()).size() > 1) {
        terminal.table(weights.first(ROWS));
      }
    }
    if (!report.dropped().isEmpty()) {
      terminal.paragraph("Dropped as irrelevant: " + Spelling.list(report.dropped()) + ".");
    }
    if (!report.dependent().isEmpty()) {
      TextTable dependent = new TextTable("Says nearly the same", "as", "Strength").alignRight(2);
      report
          .dependent()
          .forEach(
              each -> dependent.row(each.first(), each.second(), Texts.score(each.strength())));
      terminal.table(dependent.first(ROWS));
    }
    if (!report.rules().isEmpty()) {
      TextTable rules =
          new TextTable("Adaptation rule", "Pairs", "Error without", "With").alignRight(1, 2, 3);
      report
          .rules()
          .forEach(
              each ->
                  rules.row(
                      each.name(),
                      Integer.toString(each.support()),
                      Numbers.rounded(each.errorBefore()),
                      Numbers.rounded(each.errorAfter())));
      terminal.table(rules);
    }
    Optional.ofNullable(report.review()).ifPresent(review -> review(review, terminal));
  }

  private static TextTable figures(LearnReport report) {
    LearnReport.Figures before = report.before();
    LearnReport.Figures after = report.after();
    TextTable table =
        new TextTable("On " + Spelling.count(report.heldOut(), "held-out case"), "Before", "After")
            .alignRight(1, 2);
    if (before.accuracy() != null) {
      table.row("Accuracy", Texts.percent(before.accuracy()), Texts.percent(after.accuracy()));
      table.row(
          "Balanced accuracy",
          Texts.percent(before.balancedAccuracy()),
          Texts.percent(after.balancedAccuracy()));
    }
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

  private static String method(LearnReport report) {
    LearnReport.Method method = report.method();
    return "An answer rests on up to "
        + Spelling.count(method.k(), "precedent")
        + "."
        + (method.forest() > 0
            ? " A forest's proximity decides "
                + Numbers.percent(method.forest())
                + " of their shares."
            : "")
        + (method.axes() > 0 ? " Each axis is a learned sum of the attributes." : "")
        + (method.minkowski() != null
            ? " Scores combine by Minkowski's p = " + Numbers.exact(method.minkowski()) + "."
            : "")
        + (report.preferences() > 0
            ? " "
                + Spelling.count(report.preferences(), "preference")
                + " of reviewers moved the weights."
            : "");
  }

  private static void review(LearnReport.Review review, Terminal terminal) {
    String limit = Numbers.percent(review.budget().maxError());
    String effect =
        review.threshold() == 1
            ? "Every answer goes to review."
            : review.threshold() == 0
                ? "No answer needs review for its confidence: "
                    + Numbers.percent(review.error())
                    + " of the held-out ones were wrong."
                : "Answers below a confidence of %s go to review. Of the held-out ones %s did not, and %s of those were wrong."
                    .formatted(
                        Numbers.percent(review.threshold()),
                        Numbers.percent(review.unreviewed()),
                        Numbers.percent(review.error()));
    terminal.paragraph(
        switch (review.proof()) {
          case PROVEN ->
              effect
                  + " With a probability of "
                  + Numbers.percent(1 - review.budget().risk())
                  + ", at most "
                  + limit
                  + " are.";
          case TOO_FEW_CASES ->
              "There are too few cases to prove an error of at most %s; it takes %s or more. %s"
                  .formatted(limit, review.needed(), effect);
          case NOT_PROVEN ->
              "No threshold is proven to keep the error%s within %s. %s"
                  .formatted(
                      review.budget().perClass() ? ", and each class's misses," : "",
                      limit,
                      effect);
          case NOT_ASKED -> "Numbers now come with an interval, and no review threshold is set.";
        });
    if (review.proof() != LearnReport.Proof.PROVEN || !review.budget().stated()) {
      terminal.line(
          "To choose the error, set maxError under revise in "
              + Domain.FILE
              + ", and learn again.");
    }
    if (!review.missed().isEmpty()) {
      TextTable missed = new TextTable("Class", "Missed without review").alignRight(1);
      review.missed().forEach((label, count) -> missed.row(label, count.toString()));
      terminal.table(missed.first(ROWS));
    }
  }
}
