package dev.precedent.workbench;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.progress;
import static j2html.TagCreator.section;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Caller;
import dev.precedent.Job;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Figures;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
import dev.precedent.model.Texts;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Evaluates and learns, each as a job that goes on when the page is left. */
final class QualityScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /quality", Role.ADMIN, QualityScreen::page),
          new Screen(
              "GET /quality/jobs/{id}",
              Role.ADMIN,
              visit -> following(visit, visit.service().jobs().get(visit.get("id")))),
          new Screen(
              "POST /quality/evaluate",
              Role.ADMIN,
              visit -> following(visit, visit.service().jobs().evaluate())),
          new Screen(
              "POST /quality/learn",
              Role.ADMIN,
              visit ->
                  following(
                      visit,
                      visit
                          .service()
                          .jobs()
                          .learn(LearnOptions.DEFAULT, Caller.named(visit.token().name())))));

  private QualityScreen() {}

  private static Reply page(Visit visit) {
    Function<String, Optional<DomContent>> latest =
        kind -> visit.service().jobs().latest(kind).map(job -> state(visit, job));
    return Frame.page(
        visit,
        Frame.Tab.QUALITY,
        "Quality",
        Parts.heading(
            "Quality",
            "How well the domain answers, and two ways to make it better. Each part draws its own"
                + " folds, so their figures can differ by a point or two."),
        Parts.warnings(visit.reasoner().warnings()),
        part(
            "Evaluation",
            Parts.action("Evaluate", visit.to("quality/evaluate"), Job.EVALUATION),
            Parts.output(
                Job.EVALUATION,
                latest
                    .apply(Job.EVALUATION)
                    .orElse(
                        Parts.empty(
                            "Not evaluated yet",
                            "Each case is answered from the others, in ten folds. Once the domain"
                                + " has learned, each fold learns anew, which can take"
                                + " minutes.")))),
        part(
            "Learning",
            Parts.action("Learn", visit.to("quality/learn"), Job.LEARNING),
            Parts.output(
                Job.LEARNING,
                latest
                    .apply(Job.LEARNING)
                    .orElse(
                        Parts.empty(
                            "No learning was run here yet",
                            "It tunes the similarity to the cases and calibrates the confidence."
                                + " What proves better is published at once.")))),
        MaintenanceScreen.card(visit));
  }

  /** Accuracy and errors on held-out cases, before and after some change. */
  static DomContent compared(Words words, int cases, Figures before, Figures after) {
    BiFunction<String, Function<Figures, String>, DomContent> row =
        (title, figure) ->
            tr(
                Parts.rowHeading(text(title)),
                Parts.figureCell(figure.apply(before)),
                Parts.figureCell(figure.apply(after)));
    return Parts.box(
        "compact",
        Parts.grid(
            List.of("On " + Spelling.count(cases, "held-out case"), "Before ", "After "),
            Stream.concat(
                Stream.of(
                        row.apply("Accuracy", each -> Texts.percent(each.accuracy())),
                        row.apply(
                            "Balanced accuracy", each -> Texts.percent(each.balancedAccuracy())))
                    .filter(any -> before.accuracy() != null),
                before.meanAbsoluteErrors().keySet().stream()
                    .map(
                        name ->
                            row.apply(
                                "Mean error of " + words.heading(name),
                                each ->
                                    Optional.ofNullable(each.meanAbsoluteErrors().get(name))
                                        .map(Numbers::rounded)
                                        .orElse("-"))))));
  }

  private static DomContent part(String title, DomContent action, DomContent content) {
    return section(Parts.box("heading", h2(title), action), content).withClass("card");
  }

  private static Reply following(Visit visit, Job job) {
    // What was learned makes the evaluation on the page an old one.
    Optional<Job> outdated =
        visit
            .service()
            .jobs()
            .latest(Job.EVALUATION)
            .filter(any -> job.kind().equals(Job.LEARNING) && job.report() != null);
    return Parts.reply(
        state(visit, job),
        each(
            outdated.stream()
                .map(
                    each ->
                        div(state(visit, each))
                            .withId(Job.EVALUATION)
                            .attr("hx-swap-oob", "innerHTML"))));
  }

  private static DomContent state(Visit visit, Job job) {
    JsonNode report = job.report();
    Words words = new Words(visit.reasoner().domain().vocabulary());
    if (job.running()) {
      return Parts.box(
              "running",
              p(job.task() + "…"),
              progress()
                  .condAttr(job.total() > 0, "max", "" + job.total())
                  .condAttr(job.total() > 0, "value", "" + job.done())
                  .attr("aria-label", job.task()))
          .attr("hx-get", visit.to("quality/jobs/" + job.id()))
          .attr("hx-trigger", "every 1s")
          .attr("hx-target", "#" + job.kind())
          .withData("quiet", "");
    } else if (report == null) {
      return Parts.alert("It failed: " + job.error());
    } else if (job.kind().equals(Job.LEARNING)) {
      return learned(words, Json.convert(report, LearnReport.class));
    }
    boolean stale =
        job.revision() != visit.reasoner().cases().revision()
            || !visit.reasoner().knowledge().version().equals(job.version());
    return each(
        Parts.warnings(
            stale
                ? List.of(
                    "The cases or the knowledge have changed since. Evaluate again for today's"
                        + " figures.")
                : List.of()),
        new EvaluationView(Json.convert(report, Evaluation.class), words).content());
  }

  private static DomContent learned(Words words, LearnReport report) {
    LearnReport.Review review = report.review();
    return each(
        Parts.success(
            p(
                switch (report.result()) {
                  case LEARNED ->
                      "Learned from "
                          + Spelling.count(report.cases(), "case")
                          + ", and published. Similarity shows what changed.";
                  case KEPT_AUTHORED ->
                      "What was learned, shown as After, is no better. The authored similarity"
                          + " stays.";
                  case KEPT_LEARNED ->
                      "What was learned is no better than the time before, which stays.";
                })),
        compared(words, report.heldOut(), report.before(), report.after()),
        review == null ? text("") : p(review.effect()),
        iff(
            !report.dropped().isEmpty(),
            p(
                "Dropped as irrelevant: "
                    + Spelling.list(report.dropped().stream().map(words::title).toList())
                    + ".")),
        Parts.list(
            "Adaptation rules", report.rules().stream().map(LearnReport.Rule::name).toList()));
  }
}
