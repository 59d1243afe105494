package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.tr;

import dev.precedent.formats.RuleSheets;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A decision table as a grid: one in CSV to edit, and a workbook to read. */
final class RuleGrid {
  private static final int MOST_CELLS = 10_000;
  private static final int NARROWEST = 8;
  private static final int WIDEST = 36;

  private RuleGrid() {}

  static boolean suits(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".drl.csv");
  }

  /** Where the page's script has the grid drawn, from the text as it stands. */
  static DomContent place(PageRequest request, String path) {
    return each(
        Widgets.box(
            "actions",
            button("Edit as text")
                .withType("button")
                .withClass("small")
                .withData("grid-toggle", "")),
        div()
            .withClass("grid")
            .attr("hx-post", request.to("rules/grid", "grid", path))
            .attr("hx-include", "closest details")
            .attr("hx-trigger", "regrid")
            .attr("hx-target", "this"));
  }

  static DomContent editable(String path, String text) {
    RuleSheets.Csv csv = RuleSheets.csv(path, text);
    int width = width(csv.rows());
    if ((long) width * csv.rows().size() > MOST_CELLS) {
      return Widgets.note(
          "It has over " + Spelling.count(MOST_CELLS, "cell") + ". Edit it as text.");
    }
    int[] widths =
        IntStream.range(0, width)
            .map(
                column ->
                    IntStream.range(0, csv.rows().size())
                        .map(row -> cell(csv.rows(), row, column).length() + 1)
                        .reduce(NARROWEST, Math::max))
            .toArray();
    return each(
        div(sheet(
                csv.rows().size(),
                width,
                (row, column) ->
                    textarea("\n" + cell(csv.rows(), row, column))
                        .withRows("1")
                        .withCols("" + Math.min(WIDEST, widths[column]))
                        .attr("spellcheck", "false")
                        .attr("aria-label", letters(column) + (row + 1))))
            .withData("separator", "" + csv.separator()),
        Widgets.box(
            "actions",
            each(
                List.of("Add a row below", "Remove the row", "Add a column"),
                title ->
                    button(title)
                        .withType("button")
                        .withClass("small")
                        .withData("grid-edit", title))));
  }

  /** The rows are by sheet. */
  static DomContent workbook(String path, Map<String, List<List<String>>> sheets) {
    return details(
            summary(code(path), small("a workbook, to read")),
            each(
                sheets.entrySet(),
                each -> {
                  List<List<String>> rows = each.getValue();
                  int shown = Math.min(rows.size(), MOST_CELLS / width(rows));
                  return Widgets.box(
                      "grid",
                      h3(
                          each.getKey()
                              + (shown < rows.size()
                                  ? ", its first " + Spelling.count(shown, "row")
                                  : "")),
                      sheet(shown, width(rows), (row, column) -> span(cell(rows, row, column))));
                }))
        .withClass("card file");
  }

  private static int width(List<List<String>> rows) {
    return rows.stream().mapToInt(List::size).reduce(1, Math::max);
  }

  private static String cell(List<List<String>> rows, int row, int column) {
    return column < rows.get(row).size() ? rows.get(row).get(column) : "";
  }

  private static DomContent sheet(
      int height, int width, BiFunction<Integer, Integer, DomContent> cell) {
    return Widgets.grid(
        Stream.concat(Stream.of(""), IntStream.range(0, width).mapToObj(RuleGrid::letters))
            .toList(),
        IntStream.range(0, height)
            .mapToObj(
                row ->
                    tr(
                        Widgets.rowHeading(text("" + (row + 1))),
                        each(
                            IntStream.range(0, width)
                                .mapToObj(column -> td(cell.apply(row, column)))))));
  }

  private static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }
}
