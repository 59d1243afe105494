package dev.precedent.formats;

import dev.precedent.model.Spelling;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table within a grid: what stands below its heading, less empty rows and repeats of it. */
final class GridSheet implements Sheet {
  private static final Pattern TOTALS =
      Pattern.compile(
          "((grand |sub)?totals?|sum|summe|gesamt|average|mean):?", Pattern.CASE_INSENSITIVE);

  private final String name;
  private final Grid grid;
  private final Row heading;
  private final Notation notation;

  GridSheet(String name, Grid grid, Heading heading, Notation notation) {
    this.name = name;
    this.grid = grid;
    this.heading = heading.row();
    this.notation = notation;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> header() {
    return heading.cells();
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

  /** Passes each row on when the next arrives, since the last may be a row of totals. */
  private final class Body implements Predicate<Row> {
    private final Consumer<Row> consumer;
    private @Nullable Row pending;
    private boolean totalIsAValue;

    Body(Consumer<Row> consumer) {
      this.consumer = consumer;
    }

    @Override
    public boolean test(Row row) {
      int extent = row.extent();
      boolean fence = extent == 1 && row.cell(0).equals("```");
      if (row.number() > heading.number()
          && extent > 0
          && !fence
          && !row.cells().equals(header())) {
        if (pending != null) {
          totalIsAValue |= isTotal(pending);
          consumer.accept(pending);
        }
        // A workbook leaves out empty cells; in text, a missing separator shifts every value.
        boolean tooShort = notation != Notation.TYPED && row.cells().size() < heading.extent();
        pending =
            tooShort || extent > header().size()
                ? row.failed(
                    "has %s, but the header has %d."
                            .formatted(Spelling.count(row.cells().size(), "cell"), heading.extent())
                        + (tooShort ? "" : " Put quotes around a cell that holds the separator."))
                : row;
      }
      return true;
    }

    void end() {
      if (pending != null) {
        consumer.accept(
            !totalIsAValue && isTotal(pending)
                ? pending.failed(
                    "looks like a row of totals, not a case. Delete it; if it is a case, move it"
                        + " up.")
                : pending);
      }
    }

    private static boolean isTotal(Row row) {
      String first = row.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
      return TOTALS.matcher(first).matches();
    }
  }
}
