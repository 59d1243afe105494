package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Caller;
import dev.precedent.Internals;
import dev.precedent.Job;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Figures;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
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
              request -> following(request, request.service().jobs().get(request.get("id")))),
          new Screen(
              "POST /quality/jobs/{id}/cancel",
              Role.ADMIN,
              request ->
                  following(
                      request,
                      request.service().jobs().cancel(request.get("id"), request.token().name()))),
          new Screen(
              "POST /quality/evaluate",
              Role.ADMIN,
              request -> following(request, request.service().jobs().evaluate())),
          new Screen(
              "POST /quality/learn",
              Role.ADMIN,
              request ->
                  following(
                      request,
                      request
                          .service()
                          .jobs()
                          .learn(LearnOptions.DEFAULT, Caller.named(request.token().name())))));

  private QualityScreen() {}

  private static Reply page(PageRequest request) {
    Function<String, Optional<DomContent>> latest =
        kind -> request.service().jobs().latest(kind).map(job -> state(request, job));
    return Frame.page(
        request,
        Frame.Tab.QUALITY,
        "Quality",
        Widgets.heading(
            "Quality",
            "How well the domain answers, and two ways to make it better. Each part draws its own"
                + " folds, so their figures can differ. Monitor has those of real use."),
        Widgets.warnings(request.reasoner().warnings()),
        part(
            "Evaluation",
            Widgets.action("Evaluate", request.to("quality/evaluate"), Job.EVALUATION),
            Widgets.output(
                Job.EVALUATION,
                latest
                    .apply(Job.EVALUATION)
                    .orElse(
                        Widgets.empty(
                            "Not evaluated yet",
                            "Each case is answered from the others, in ten folds. Once the domain"
                                + " has learned, each fold learns anew, which can take"
                                + " minutes.")))),
        part(
            "Learning",
            Widgets.action("Learn", request.to("quality/learn"), Job.LEARNING),
            Widgets.output(
                Job.LEARNING,
                latest
                    .apply(Job.LEARNING)
                    .orElse(
                        Widgets.empty(
                            "No learning was run here yet",
                            "It tunes the similarity to the cases and calibrates the confidence."
                                + " What proves better is published at once.")))),
        MaintenanceScreen.card(request));
  }

  /** Accuracy and errors on held-out cases, before and after some change. */
  static DomContent compared(ValueLabels words, int cases, Figures before, Figures after) {
    BiFunction<String, Function<Figures, String>, DomContent> row =
        (title, figure) ->
            tr(
                Widgets.rowHeading(text(title)),
                Widgets.figureCell(figure.apply(before)),
                Widgets.figureCell(figure.apply(after)));
    return Widgets.box(
        "compact",
        Widgets.grid(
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
    return section(Widgets.box("heading", h2(title), action), content).withClass("card");
  }

  private static Reply following(PageRequest request, Job job) {
    // What was learned makes the evaluation on the page an old one.
    Optional<Job> outdated =
        request
            .service()
            .jobs()
            .latest(Job.EVALUATION)
            .filter(any -> job.kind().equals(Job.LEARNING) && job.report() != null);
    return Widgets.reply(
        state(request, job),
        each(
            outdated.stream()
                .map(each -> Widgets.replacing(Job.EVALUATION, state(request, each)))));
  }

  private static DomContent state(PageRequest request, Job job) {
    JsonNode report = job.report();
    ValueLabels words = new ValueLabels(request.reasoner().domain().vocabulary());
    if (job.running()) {
      return Widgets.running(
          job,
          request.to("quality/jobs/" + job.id()),
          Widgets.action("Cancel", request.to("quality/jobs/" + job.id() + "/cancel"), job.kind()));
    } else if (report == null && !job.status().equals("failed")) {
      return Widgets.note("There are no figures: " + job.error());
    } else if (report == null) {
      return each(
          Widgets.alert("It failed, and nothing was changed: " + job.error()),
          iff(
              job.error().contains(KnowledgeFiles.SCENARIOS + "/")
                  || job.error().contains(KnowledgeFiles.RULES),
              p(Widgets.linkButton("Open the rules and scenarios", request.to("rules")))));
    } else if (job.kind().equals(Job.LEARNING)) {
      return learned(words, Json.convert(report, LearnReport.class));
    }
    boolean stale =
        job.revision() != request.reasoner().cases().revision()
            || !Internals.knowledge(request.reasoner()).version().equals(job.version());
    return each(
        Widgets.warnings(
            stale
                ? List.of(
                    "The cases or the knowledge have changed since. Evaluate again for today's"
                        + " figures.")
                : List.of()),
        new EvaluationView(Json.convert(report, Evaluation.class), words).content());
  }

  private static DomContent learned(ValueLabels words, LearnReport report) {
    LearnReport.Review review = report.review();
    return each(
        Widgets.success(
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
        report.caution().<DomContent>map(caution -> p(caution)).orElse(text("")),
        each(
            Stream.of(
                    Optional.ofNullable(report.method().recent())
                        .map(LearnReport.Recency::described),
                    report.precedents())
                .flatMap(Optional::stream)
                .map(line -> p(line))),
        review == null
            ? text("")
            : p(
                strong(
                    "Review load when it was learned: "
                        + Numbers.percent(1 - review.unreviewed())
                        + ". "),
                text(review.effect())),
        report.outlook() == null ? text("") : p(report.outlook().described()),
        iff(
            !report.dropped().isEmpty(),
            p(
                "Dropped as irrelevant: "
                    + Spelling.list(report.dropped().stream().map(words::title).toList())
                    + ".")),
        Widgets.list(
            "Adaptation rules", report.rules().stream().map(LearnReport.Rule::name).toList()));
  }
}
