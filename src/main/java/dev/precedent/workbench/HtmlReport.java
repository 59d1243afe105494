package dev.precedent.workbench;

import static j2html.TagCreator.body;
import static j2html.TagCreator.document;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.script;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.words.Texts;
import dev.precedent.support.Timestamps;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;

/** An evaluation with its plots as one HTML file, which loads nothing else. */
public final class HtmlReport {
  private HtmlReport() {}

  public static String of(Domain domain, Evaluation evaluation) {
    String styles = Assets.get("workbench.css").text();
    String scripts =
        Assets.get("chart.js").text().replaceAll("(?m)^//# sourceMappingURL.*", "")
            + "\n"
            + Assets.get("plots.js").text();
    String heading = "Evaluation of " + domain.name();
    return document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    meta()
                        .attr("http-equiv", "Content-Security-Policy")
                        .withContent(
                            "default-src 'none'; style-src "
                                + hash(styles)
                                + "; script-src "
                                + hash(scripts)),
                    title(heading),
                    style(rawHtml(styles))),
                body(
                    main(
                        Widgets.heading(
                            heading,
                            "Made by Precedent, " + Texts.time(Timestamps.now()) + " UTC."),
                        Widgets.box(
                            "card",
                            new EvaluationView(evaluation, new ValueLabels(domain.vocabulary()))
                                .content())),
                    script(rawHtml(scripts))))
            .withLang("en"));
  }

  private static String hash(String text) {
    return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
  }
}
