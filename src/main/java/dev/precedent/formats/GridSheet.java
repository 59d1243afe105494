package dev.precedent.formats;

import dev.precedent.model.words.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The table within a grid: what stands below its heading, less empty and hidden rows, totals, notes
 * and repeats of it.
 */
final class GridSheet implements Sheet {

  /** How near the end a row of totals may stand, above further totals or notes. */
  private static final int FOOTER_ROWS = 8;

  private final Source source;
  private final Grid grid;
  private final Heading heading;
  private final Totals totals;
  private final Notation notation;
  private List<String> remarks = List.of();

  GridSheet(Source source, Grid grid, Heading heading, Notation notation) {
    this.source = source;
    this.grid = grid;
    this.heading = heading;
    this.notation = notation;
    totals = new Totals(heading.row().filled(), this::belowHeading);
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public List<String> header() {
    return heading.row().cells();
  }

  @Override
  public Attachments attachments() {
    return source.attachments;
  }

  @Override
  public Notation notation() {
    return notation;
  }

  @Override
  public String unit(int column) {
    return column < heading.units().size() ? heading.units().get(column) : "";
  }

  @Override
  public boolean isIndex(int column) {
    return column == 0 && heading.indexed();
  }

  @Override
  public List<String> remarks() {
    return remarks;
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    Body body = new Body(consumer);
    belowHeading(body::add);
    body.end();
    List<String> lines = new ArrayList<>(body.said.lines());
    if (heading.indexed()) {
      lines.add(
          "The first column has no name, and is taken for the rows' numbers. To have it read, give"
              + " it one.");
    }
    remarks = lines;
  }

  private void belowHeading(Consumer<Row> consumer) {
    grid.scan(
        row -> {
          int extent = row.extent();
          boolean fence = extent == 1 && row.cell(0).equals("```");
          if (row.number() > heading.row().number()
              && extent > 0
              && !fence
              && !heading.isRepeatedBy(row)) {
            consumer.accept(row);
          }
          return true;
        });
  }

  /** Holds the last few rows back, since they may be totals or notes. */
  private final class Body {
    private final Consumer<Row> consumer;
    private final Deque<Row> pending = new ArrayDeque<>();
    private final Remarks said = new Remarks();
    private final int width = heading.row().extent();

    /** The words such as "total" that cases begin with. */
    private final Set<String> values = new HashSet<>();

    Body(Consumer<Row> consumer) {
      this.consumer = consumer;
      if (!heading.units().isEmpty()) {
        said.row("read as the columns' units", heading.row().number());
      }
    }

    void add(Row row) {
      if (row.isAll(Row.Trait.HIDDEN)) {
        said.row("left out as hidden", row.number());
      } else if (pending.add(row) && pending.size() > FOOTER_ROWS) {
        pass(pending.remove(), false);
      }
    }

    void end() {
      while (!pending.isEmpty()) {
        Row row = pending.remove();
        // Only totals and notes follow a footer.
        pass(
            row,
            !values.contains(Spelling.fold(row.first()))
                && pending.stream().allMatch(later -> Totals.isLabelled(later) || isNote(later)));
      }
    }

    private void pass(Row row, boolean footer) {
      if (totals.isTotal(row, footer)) {
        said.row("left out as totals", row.number());
      } else if (isNote(row) && (footer || row.isAll(Row.Trait.MERGED))) {
        said.row("left out as notes", row.number());
      } else {
        if (Totals.isLabelled(row)) {
          values.add(Spelling.fold(row.first()));
        }
        consumer.accept(checked(row));
      }
    }

    /**
     * A lone text in the first column that is marked as a footnote or a caption is, or one that is
     * merged across the table.
     */
    private boolean isNote(Row row) {
      return width > 2
          && (row.isAll(Row.Trait.MERGED)
              ? !row.cell(0).isEmpty()
                  && row.cells().stream().filter(cell -> !cell.isEmpty()).distinct().count() == 1
              : row.extent() == 1
                  && row.cell(0).matches("(?s)[*#†].+|[^:]*+:\\P{L}*+.+|\\(?\\d+ rows.*"));
    }

    /** A workbook leaves out empty cells; in text, a missing separator shifts every value. */
    private Row checked(Row row) {
      boolean tooShort = notation != Notation.TYPED && row.cells().size() < width;
      return tooShort || row.extent() > header().size()
          ? row.failed(
              "has %s, but the header has %d."
                      .formatted(Spelling.count(row.cells().size(), "cell"), width)
                  + (tooShort ? "" : " Put quotes around a cell that holds the separator."))
          : row;
    }
  }
}
