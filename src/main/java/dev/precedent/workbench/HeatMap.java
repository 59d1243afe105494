package dev.precedent.workbench;

import static j2html.TagCreator.caption;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A table of numbers from 0 to 1, each shaded by its size. */
public record HeatMap(String legend, List<String> rows, List<String> columns) {
  private static final int SHADES = 8;

  /** One cell: how dark it is, what it says, and whether it stands for a mistake. */
  public record Cell(double shade, String text, boolean wrong) {}

  public DomContent drawn(BiFunction<Integer, Integer, Cell> cells) {
    boolean upright = columns.stream().mapToInt(String::length).sum() > 22;
    return Widgets.scrolling(
        table(
                caption(legend),
                thead(tr(td(), each(columns, name -> th(span(name)).attr("scope", "col")))),
                tbody(
                    each(
                        IntStream.range(0, rows.size())
                            .mapToObj(
                                row ->
                                    tr(
                                        Widgets.rowHeading(text(rows.get(row))),
                                        each(
                                            IntStream.range(0, columns.size())
                                                .mapToObj(
                                                    column ->
                                                        shaded(cells.apply(row, column)))))))))
            .withClass(upright ? "heat upright" : "heat"));
  }

  private static DomContent shaded(Cell cell) {
    return td(cell.text)
        .withClass("shade-" + (int) Math.ceil(cell.shade * SHADES) + (cell.wrong ? " wrong" : ""));
  }
}
