package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.renewal.HeadToHead;
import dev.precedent.renewal.RenewalWording;
import java.util.Optional;
import java.util.Set;

/** Shows what learning found. */
public final class LearnPrinter {
  private static final int ROWS = 15;

  private LearnPrinter() {}

  /** How a candidate does beside the knowledge in use. */
  public static void compare(HeadToHead comparison, Terminal terminal) {
    terminal.paragraph(comparison.described());
    RenewalWording.tables(comparison).forEach(table -> terminal.table(table, ROWS));
  }

  public static void show(LearnReport report, boolean written, Terminal terminal) {
    terminal.line(
        switch (report.result()) {
          case LEARNED ->
              "Learned from "
                  + Spelling.count(report.cases(), "case")
                  + (written ? ", and wrote " + Learned.FOLDER + "." : ". Nothing was written.");
          case KEPT_AUTHORED ->
              "Kept the authored knowledge. What was learned, shown as After, is no better than it,"
                  + " or than guessing.";
          case KEPT_LEARNED ->
              "Kept what was learned before: the new is no better. Nothing was written.";
        });
    terminal.table(EvaluationPrinter.compare(report.heldOut(), report.before(), report.after()));
    report.caution().ifPresent(terminal::paragraph);
    Optional.ofNullable(report.method().recent())
        .map(LearnReport.Recency::described)
        .ifPresent(terminal::paragraph);
    report.precedents().ifPresent(terminal::paragraph);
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
          new TextTable("Adaptation rule", "Support", "Error without", "With").alignRight(1, 2, 3);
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
    if (report.outlook() != null) {
      terminal.paragraph(report.outlook().described());
    }
    LearnReport.Preferences preferences = report.preferences();
    if (preferences.count() > 0) {
      terminal.paragraph(
          "Feedback %s the weights. The similarity agrees with %d of the reviewers' %s."
              .formatted(
                  preferences.followed() ? "moved" : "did not move",
                  preferences.met(),
                  Spelling.count(preferences.count(), "preference")));
    }
    if (report.review() != null) {
      review(report.review(), terminal);
    } else if (report.result() != LearnReport.Result.KEPT_LEARNED) {
      terminal.paragraph(
          "Confidence stays uncalibrated: rules changed or withheld nearly every held-out answer.");
    }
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
        + (method.embedding() > 0
            ? " Affinity in a learned embedding decides "
                + Numbers.percent(method.embedding())
                + " of their shares."
            : "")
        + (method.adjusted().isEmpty()
            ? ""
            : " A learned trend adjusts their "
                + Spelling.list(method.adjusted())
                + " to the problem.")
        + (method.bayesian()
            ? " A value that differs or is missing scores its probability under a network."
            : "")
        + method.measures().entrySet().stream()
            .map(each -> " The measure of " + each.getKey() + " is " + each.getValue() + ".")
            .collect(joining())
        + (method.topics()
            ? " Texts are also compared by the solutions that their words point to."
            : "")
        + (method.minkowski() != null
            ? " Scores combine by Minkowski's p = " + Numbers.exact(method.minkowski()) + "."
            : "");
  }

  private static void review(LearnReport.Review review, Terminal terminal) {
    String limit = Numbers.percent(review.budget().maxError());
    String effect = review.effect();
    terminal.paragraph(
        switch (review.proof()) {
          case PROVEN ->
              effect
                  + " With a probability of "
                  + Numbers.percent(1 - review.budget().risk())
                  + ", at most "
                  + limit
                  + " are. If several cases are of one patient or machine, that holds only with a"
                  + " subject in "
                  + Domain.FILE
                  + ".";
          case TOO_FEW_CASES ->
              "There are too few cases to prove an error of at most %s; it takes %s or more, each of another subject. %s"
                  .formatted(limit, review.needed(), effect);
          case NOT_PROVEN ->
              "It is not proven that the error%s will stay within %s. %s"
                  .formatted(
                      review.budget().perClass() ? ", and each class's misses," : "",
                      limit,
                      effect);
          case NOT_ASKED ->
              "Numbers now come with an interval, and count as right within their tolerance. "
                  + effect;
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
