package dev.precedent.workbench;

import static j2html.TagCreator.canvas;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;

import dev.precedent.model.Json;
import j2html.tags.DomContent;
import java.util.List;

/**
 * Some lines on two axes, for {@code plots.js} to draw.
 *
 * @param percent whether both axes are fractions, shown as percentages
 * @param floor where the upright axis begins; it ends at 1
 */
record Plot(String x, String y, boolean percent, double floor, List<Line> lines) {
  /** How a line is drawn. */
  enum Look {
    PLAIN,
    DOTTED,
    REFERENCE
  }

  record Point(double x, double y) {}

  record Line(String name, Look look, List<Point> points) {}

  /** The caption says in words what the picture shows. */
  DomContent drawn(String caption) {
    return figure(
        Widgets.box(
            "plot",
            canvas()
                .withData("plot", Json.write(this))
                .attr("role", "img")
                .attr("aria-label", caption)),
        figcaption(caption));
  }
}
