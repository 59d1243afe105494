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
public record Plot(String x, String y, boolean percent, double floor, List<Line> lines) {
  /** How a line is drawn. */
  public enum Look {
    PLAIN,
    DOTTED,
    REFERENCE
  }

  public record Point(double x, double y) {}

  public record Line(String name, Look look, List<Point> points) {}

  /** The caption says in words what the picture shows. */
  public DomContent drawn(String caption) {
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
