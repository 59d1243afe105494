package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.measures.Equality;
import dev.precedent.workbench.HeatMap;
import dev.precedent.workbench.Plot;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One attribute's measure as a curve or a heat map, with the learned one if that differs. */
record MeasureView(Criterion authored, Optional<Criterion> inUse, ValueLabels words) {
  private static final int MOST_VALUES = 30;
  private static final int STEPS = 50;
  private static final double KILOMETRES_A_DEGREE = 111.195;

  String title() {
    return authored.attribute().title();
  }

  boolean isExact() {
    return authored.measure() instanceof Equality && learned().isEmpty();
  }

  DomContent card() {
    Type type = authored.attribute().type();
    List<Value> values =
        type instanceof Type.Bool
            ? List.of(new Value.Flag(true), new Value.Flag(false))
            : type instanceof Type.Tags
                ? List.of()
                : type.listed().map(Symbols::values).orElse(List.of());
    DomContent picture;
    if (!values.isEmpty()) {
      List<Value> shown = values.stream().limit(MOST_VALUES).toList();
      picture =
          each(
              Widgets.box(
                  "pair",
                  heatMap("Authored", authored, shown),
                  learned().map(each -> heatMap("Learned", each, shown)).orElse(text(""))),
              iff(
                  shown.size() < values.size(),
                  Widgets.note("The first " + MOST_VALUES + " of " + values.size() + " values.")));
    } else if (type instanceof Type.Ordered line) {
      picture = along(line);
    } else if (type instanceof Type.Location) {
      DoubleFunction<Value> north =
          km -> new Value.Place(Math.min(90, km / KILOMETRES_A_DEGREE), 0);
      picture = curves("Distance (km)", north, 0, reach(north, 8192), "How alike two places are.");
    } else {
      picture =
          Widgets.note(
              switch (type.keyword()) {
                case "set" -> "Sets are compared by the items that they share.";
                case "text" ->
                    "Texts are compared by the terms that they share, and a rare one counts more.";
                case "series" -> "Series are compared by the distance between their curves.";
                case "vector" -> "Vectors are compared by their angle or their distance.";
                case "graph" ->
                    "Graphs are compared by their labels, and by how the nodes are joined.";
                case "image" ->
                    "Pictures are compared by their pixels, their texture or the shape in them.";
                default -> "Texts are compared by their spelling.";
              });
    }
    return Widgets.card(title(), picture)
        .withClass(values.size() * (learned().isPresent() ? 2 : 1) > 6 ? "card wide" : "card");
  }

  private Optional<Criterion> learned() {
    return inUse.filter(each -> !each.measure().equals(authored.measure()));
  }

  private DomContent along(Type.Ordered line) {
    Type.Range range = line.range();
    boolean clock = line instanceof Type.Moment moment && moment.kind() == Moments.Kind.TIME;
    double middle = clock ? 12 : range == null ? 0 : (range.low() + range.high()) / 2;
    DoubleFunction<Value> moved = by -> line.at(middle + by);
    double reach =
        clock ? 11.99 : range == null || range.width() == 0 ? reach(moved, 1 << 16) : range.width();
    String unit =
        clock ? "hours" : line instanceof Type.Moment ? "days" : authored.attribute().unit();
    return curves(
        "Case minus problem" + (unit.isEmpty() ? "" : " (" + unit + ")"),
        moved,
        -reach,
        reach,
        "How alike a case is, when the problem has "
            + words.value(authored.name(), line.at(middle))
            + ".");
  }

  /** How far a value must move until it is hardly alike. */
  private double reach(DoubleFunction<Value> moved, double most) {
    double reach = 1.0 / 1024;
    while (reach < most && authored.score(moved.apply(0), moved.apply(reach)) > 0.02) {
      reach *= 2;
    }
    return reach;
  }

  private DomContent curves(
      String axis, DoubleFunction<Value> moved, double from, double to, String caption) {
    BiFunction<String, Criterion, Plot.Line> curve =
        (name, criterion) ->
            new Plot.Line(
                name,
                Plot.Look.PLAIN,
                IntStream.rangeClosed(0, 2 * STEPS)
                    .mapToDouble(step -> from + (to - from) * step / (2 * STEPS))
                    .mapToObj(
                        by ->
                            new Plot.Point(
                                Numbers.significant(by, 5),
                                Numbers.significant(
                                    criterion.score(moved.apply(0), moved.apply(by)), 3)))
                    .toList());
    return new Plot(
            axis,
            "Similarity",
            false,
            0,
            Stream.concat(
                    Stream.of(curve.apply("Authored", authored)),
                    learned().map(each -> curve.apply("Learned", each)).stream())
                .toList())
        .drawn(caption);
  }

  private static DomContent heatMap(String whose, Criterion criterion, List<Value> values) {
    List<String> names = values.stream().map(ValueLabels::bare).toList();
    return new HeatMap(whose, names, names)
        .drawn(
            (row, column) -> {
              double score = criterion.score(values.get(row), values.get(column));
              return new HeatMap.Cell(score, Numbers.exact(Math.rint(score * 100) / 100), false);
            });
  }
}
