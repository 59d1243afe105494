package dev.precedent.workbench;

import static j2html.TagCreator.tag;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Graph;
import dev.precedent.model.Numbers;
import dev.precedent.model.Sequence;
import dev.precedent.similarity.graphs.GraphLayout;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Curves and graphs as small SVG figures, which the style sheet colours. */
final class Drawings {
  private static final int WIDTH = 160;
  private static final int HEIGHT = 70;
  private static final int MARGIN = 7;

  /** A graph with more nodes would be a blot. */
  private static final int NODES = 80;

  private Drawings() {}

  /** The problem's curve, and then a case's, on one scale. Each column shows its extremes. */
  static DomContent curves(List<Sequence> curves) {
    double low = curves.stream().mapToDouble(Sequence::getMin).min().orElseThrow();
    double high = curves.stream().mapToDouble(Sequence::getMax).max().orElseThrow();
    String span = " from " + Numbers.rounded(low) + " to " + Numbers.rounded(high);
    return figure(
            HEIGHT, (curves.size() == 1 ? "A curve" : "The problem's curve and the case's,") + span)
        .with(
            IntStream.range(0, curves.size())
                .mapToObj(
                    i ->
                        tag("polyline")
                            .attr("points", points(curves.get(i), low, high))
                            .withClass(i == 0 ? "first" : "second")));
  }

  /** Its nodes, shaded by how well each was matched. */
  static DomContent graph(Graph graph, Map<String, Double> matched) {
    if (graph.getNodes().size() > NODES) {
      return text("");
    }
    Map<String, GraphLayout.Spot> spots = GraphLayout.of(graph);
    DoubleFunction<String> at = part -> coordinate(MARGIN + part * (WIDTH - 2 * MARGIN));
    Function<String, String> x = id -> at.apply(requireNonNull(spots.get(id)).x());
    Function<String, String> y = id -> at.apply(requireNonNull(spots.get(id)).y());
    double height = spots.values().stream().mapToDouble(GraphLayout.Spot::y).max().orElseThrow();
    return figure(
            (int) Math.ceil(2 * MARGIN + height * (WIDTH - 2 * MARGIN)),
            "A graph of " + graph.brief())
        .with(
            graph.getEdges().stream()
                .map(
                    edge ->
                        tag("line")
                            .attr("x1", x.apply(edge.from()))
                            .attr("y1", y.apply(edge.from()))
                            .attr("x2", x.apply(edge.to()))
                            .attr("y2", y.apply(edge.to()))))
        .with(
            graph.getNodes().entrySet().stream()
                .map(
                    node ->
                        tag("g")
                            .attr(
                                "transform",
                                "translate("
                                    + x.apply(node.getKey())
                                    + " "
                                    + y.apply(node.getKey())
                                    + ")")
                            .withClass(
                                matched.isEmpty()
                                    ? "plain"
                                    : shade(matched.getOrDefault(node.getKey(), 0.0)))
                            .with(
                                tag("title").withText(graph.describe(node.getKey())),
                                tag("circle").attr("r", MARGIN - 1),
                                tag("text").withText(StringUtils.left(node.getValue(), 2)))));
  }

  private static String shade(double likeness) {
    return likeness == 1 ? "alike" : likeness > 0 ? "near" : "unlike";
  }

  private static ContainerTag<?> figure(int height, String meaning) {
    return tag("svg")
        .attr("viewBox", "0 0 " + WIDTH + " " + height)
        .attr("role", "img")
        .attr("aria-label", meaning)
        .withClass("drawing")
        .with(tag("title").withText(meaning));
  }

  private static String points(Sequence curve, double low, double high) {
    int length = curve.getLength();
    int step = (length + WIDTH - 1) / WIDTH;
    return IntStream.iterate(0, first -> first < length, first -> first + step)
        .flatMap(
            first -> {
              List<Integer> places =
                  IntStream.range(first, Math.min(length, first + step)).boxed().toList();
              Comparator<Integer> byReading = Comparator.comparingDouble(curve::get);
              return IntStream.of(
                      Collections.min(places, byReading), Collections.max(places, byReading))
                  .distinct()
                  .sorted();
            })
        .mapToObj(
            i ->
                coordinate((double) WIDTH * i / Math.max(1, length - 1))
                    + ","
                    + coordinate(
                        1
                            + (HEIGHT - 2)
                                * (high == low ? 0.5 : (high - curve.get(i)) / (high - low))))
        .collect(joining(" "));
  }

  private static String coordinate(double number) {
    return Numbers.exact(Math.rint(10 * number) / 10);
  }
}
