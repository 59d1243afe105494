package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** An aligned table. One that is too wide wraps its widest cells, or continues below in blocks. */
public final class TextTable {
  private static final String GAP = "  ";
  private static final int NARROWEST = 6;

  private final List<List<String>> rows = new ArrayList<>();
  private final BitSet right = new BitSet();
  private int repeated;
  private boolean cut;

  public TextTable(String... headings) {
    this(List.of(headings));
  }

  public TextTable(List<String> headings) {
    row(headings);
  }

  public TextTable alignRight(int... columns) {
    IntStream.of(columns).forEach(right::set);
    return this;
  }

  /** Continues in further blocks, each beginning with this many columns again. */
  public TextTable repeating(int columns) {
    repeated = columns;
    return this;
  }

  /** Keeps the first rows, and counts the rest in a last one. */
  public TextTable first(int count) {
    int more = rows.size() - 1 - count;
    if (more > 0) {
      rows.subList(count + 1, rows.size()).clear();
      row(
          IntStream.range(0, rows.get(0).size())
              .mapToObj(column -> column == 0 ? "... " + more + " more" : "")
              .toList());
    }
    return this;
  }

  public TextTable cutInsteadOfWrapping() {
    cut = true;
    return this;
  }

  public void row(String... cells) {
    row(List.of(cells));
  }

  public void row(List<String> cells) {
    rows.add(cells.stream().map(Terminal::printable).toList());
  }

  boolean isEmpty() {
    return rows.size() == 1;
  }

  public List<String> render(int width) {
    int count = rows.get(0).size();
    int[] widths =
        IntStream.range(0, count)
            .map(
                column ->
                    rows.stream().mapToInt(row -> Widths.of(row.get(column))).max().orElseThrow())
            .toArray();
    if (repeated > 0) {
      Arrays.setAll(
          widths, column -> Math.min(widths[column], width / (repeated + 1) - GAP.length()));
    }
    List<String> lines = new ArrayList<>();
    int next = repeated;
    do {
      List<Integer> block = new ArrayList<>(IntStream.range(0, repeated).boxed().toList());
      while (next < count
          && (repeated == 0
              || block.size() == repeated
              || total(block, widths) + GAP.length() + widths[next] <= width)) {
        block.add(next++);
      }
      narrow(block, widths, width);
      if (!lines.isEmpty()) {
        lines.add("");
      }
      draw(rows.get(0), block, widths, lines);
      lines.add(block.stream().map(column -> "-".repeat(widths[column])).collect(joining(GAP)));
      rows.subList(1, rows.size()).forEach(row -> draw(row, block, widths, lines));
    } while (next < count);
    return lines;
  }

  private static void narrow(List<Integer> block, int[] widths, int width) {
    for (int excess = total(block, widths) - width; excess > 0; excess--) {
      int widest = Collections.max(block, Comparator.comparingInt(column -> widths[column]));
      if (widths[widest] <= NARROWEST) {
        return;
      }
      widths[widest]--;
    }
  }

  private static int total(List<Integer> block, int[] widths) {
    return block.stream().mapToInt(column -> widths[column] + GAP.length()).sum() - GAP.length();
  }

  private void draw(List<String> row, List<Integer> block, int[] widths, List<String> lines) {
    List<List<String>> cells =
        block.stream()
            .map(
                column ->
                    cut
                        ? List.of(Widths.cut(row.get(column), widths[column]))
                        : Widths.wrap(row.get(column), widths[column]))
            .toList();
    int height = cells.stream().mapToInt(List::size).max().orElseThrow();
    for (int line = 0; line < height; line++) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < block.size(); i++) {
        String part = line < cells.get(i).size() ? cells.get(i).get(line) : "";
        String padding = " ".repeat(Math.max(0, widths[block.get(i)] - Widths.of(part)));
        text.append(right.get(block.get(i)) ? padding + part : part + padding).append(GAP);
      }
      lines.add(text.toString().stripTrailing());
    }
  }
}
