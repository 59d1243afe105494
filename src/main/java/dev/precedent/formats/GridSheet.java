package dev.precedent.formats;

import dev.precedent.model.words.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The table within a grid: what stands below its heading, less empty rows and repeats of it. */
final class GridSheet implements Sheet {
  private static final Pattern TOTALS =
      Pattern.compile(
          "((grand |sub-?)?totals?|sum|summe|gesamt|average|mean):?( \\(.*\\))?",
          Pattern.CASE_INSENSITIVE);

  /** How near the end a row of totals may stand, above further totals or notes. */
  private static final int FOOTER_ROWS = 4;

  private final Source source;
  private final Grid grid;
  private final Row heading;
  private final Notation notation;

  GridSheet(Source source, Grid grid, Heading heading, Notation notation) {
    this.source = source;
    this.grid = grid;
    this.heading = heading.row();
    this.notation = notation;
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public List<String> header() {
    return heading.cells();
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
  public void forEach(Consumer<Row> consumer) {
    Body body = new Body(consumer);
    grid.scan(body);
    body.end();
  }

  /** Holds the last few rows back, since they may be totals. */
  private final class Body implements Predicate<Row> {
    private final Consumer<Row> consumer;
    private final Deque<Row> pending = new ArrayDeque<>();
    private boolean totalIsAValue;

    Body(Consumer<Row> consumer) {
      this.consumer = consumer;
    }

    @Override
    public boolean test(Row row) {
      int extent = row.extent();
      boolean fence = extent == 1 && row.cell(0).equals("```");
      if (row.number() > heading.number() && extent > 0 && !fence && !repeatsHeader(row)) {
        if (pending.size() == FOOTER_ROWS) {
          Row oldest = pending.remove();
          boolean subtotal = isTotal(oldest) && first(oldest).matches("(?i)sub.*");
          totalIsAValue |= isTotal(oldest) && !subtotal;
          consumer.accept(subtotal ? asTotal(oldest) : oldest);
        }
        // A workbook leaves out empty cells; in text, a missing separator shifts every value.
        boolean tooShort = notation != Notation.TYPED && row.cells().size() < heading.extent();
        pending.add(
            tooShort || extent > header().size()
                ? row.failed(
                    "has %s, but the header has %d."
                            .formatted(Spelling.count(row.cells().size(), "cell"), heading.extent())
                        + (tooShort ? "" : " Put quotes around a cell that holds the separator."))
                : row);
      }
      return true;
    }

    void end() {
      pending.forEach(row -> consumer.accept(!totalIsAValue && isTotal(row) ? asTotal(row) : row));
    }

    private boolean repeatsHeader(Row row) {
      return row.extent() == heading.extent()
          && IntStream.range(0, row.extent())
              .allMatch(i -> row.cell(i).equalsIgnoreCase(heading.cell(i)));
    }

    private static Row asTotal(Row row) {
      return row.failed(
          "looks like a row of totals, not a case. Delete it; if it is a case, put another column"
              + " first.");
    }

    private static boolean isTotal(Row row) {
      return TOTALS.matcher(first(row)).matches();
    }

    private static String first(Row row) {
      return row.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    }
  }
}
