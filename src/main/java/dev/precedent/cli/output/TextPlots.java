package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Numbers;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Sequence;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.stat.StatUtils;

/** Curves and pictures, drawn in characters. */
final class TextPlots {
  private static final int ROWS = 11;
  private static final int COLUMNS = 80;
  private static final int PICTURE_COLUMNS = 24;
  private static final String GAP = "   ";

  /** From the background's grey to the one farthest from it, which suits any terminal's colours. */
  private static final String SHADES = " .:-=+*#%@";

  private TextPlots() {}

  /** Two curves on one scale, whose ends stand at the left. */
  static List<String> overlaid(Sequence query, Sequence stored, int width) {
    double low = Math.min(query.getMin(), stored.getMin());
    double high = Math.max(query.getMax(), stored.getMax());
    int margin = Math.max(Numbers.rounded(low).length(), Numbers.rounded(high).length());
    int columns = Math.max(1, Math.min(COLUMNS, width - margin - 3));
    Function<Sequence, int[]> rows =
        curve ->
            DoubleStream.of(curve.resampled(columns))
                .mapToInt(
                    y -> high == low ? 0 : (int) Math.round((ROWS - 1) * (high - y) / (high - low)))
                .toArray();
    int[] asked = rows.apply(query);
    int[] held = rows.apply(stored);
    return IntStream.range(0, ROWS)
        .mapToObj(
            row ->
                (StringUtils.leftPad(
                            row == 0
                                ? Numbers.rounded(high)
                                : row == ROWS - 1 ? Numbers.rounded(low) : "",
                            margin)
                        + " |"
                        + IntStream.range(0, columns)
                            .mapToObj(
                                x ->
                                    asked[x] == row
                                        ? (held[x] == row ? "#" : "x")
                                        : held[x] == row ? "o" : " ")
                            .collect(joining()))
                    .stripTrailing())
        .toList();
  }

  /** As many pictures as fit, each under its title. */
  static List<String> sideBySide(Map<String, Picture> pictures, int width) {
    int columns = Math.min(PICTURE_COLUMNS, width / 2 - GAP.length());
    List<List<String>> drawn =
        pictures.entrySet().stream()
            .limit((width + GAP.length()) / (columns + GAP.length()))
            .map(
                each ->
                    Stream.concat(
                            Stream.of(Widths.cut(Terminal.printable(each.getKey()), columns)),
                            shaded(each.getValue(), columns))
                        .toList())
            .toList();
    return IntStream.range(0, drawn.stream().mapToInt(List::size).max().orElseThrow())
        .mapToObj(
            row ->
                drawn.stream()
                    .map(lines -> row < lines.size() ? lines.get(row) : "")
                    .map(line -> line + " ".repeat(Math.max(0, columns - Widths.of(line))))
                    .collect(joining(GAP))
                    .stripTrailing())
        .toList();
  }

  /** A character is about twice as high as wide. */
  private static Stream<String> shaded(Picture picture, int columns) {
    Raster fitted = picture.pixels().fitted(columns);
    Raster cells = fitted.resized(fitted.width(), (fitted.height() + 1) / 2);
    double[] greys = cells.greys();
    double darkest = StatUtils.min(greys);
    double span = Math.max(0.1, StatUtils.max(greys) - darkest);
    boolean onLight = cells.grey(0, 0) > darkest + span / 2;
    return IntStream.range(0, cells.height())
        .mapToObj(
            y ->
                IntStream.range(0, cells.width())
                    .mapToDouble(x -> (cells.grey(x, y) - darkest) / span)
                    .mapToObj(
                        level ->
                            ""
                                + SHADES.charAt(
                                    (int)
                                        Math.round(
                                            (SHADES.length() - 1) * (onLight ? 1 - level : level))))
                    .collect(joining()));
  }
}
