package dev.precedent.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a file that were refused, as a table to mend and import. */
public final class RefusedRows {
  private RefusedRows() {}

  /**
   * CSV with the file's own columns, and one more that says why. An import passes over that one.
   */
  public static String of(Sheet sheet, Map<Long, List<String>> faults) {
    StringWriter out = new StringWriter();
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .fieldSeparator(sheet.notation() == Sheet.Notation.OPEN ? ';' : ',')
            .bufferSize(0)
            .build(out);
    List<Integer> columns =
        IntStream.range(0, sheet.header().size())
            .filter(column -> !sheet.header().get(column).equals(Columns.REFUSAL))
            .boxed()
            .toList();
    csv.writeRecord(
        guarded(
            Stream.concat(Stream.of(Columns.REFUSAL), columns.stream().map(sheet.header()::get))));
    sheet.forEach(
        row -> {
          List<String> why = faults.get(row.number());
          if (why != null) {
            csv.writeRecord(
                guarded(
                    Stream.of(
                            Stream.of(String.join(" ", why)),
                            columns.stream()
                                .filter(
                                    column -> row.fault().isEmpty() || column < row.cells().size())
                                .map(row::cell),
                            row.cells().stream().skip(sheet.header().size()))
                        .flatMap(cells -> cells)));
          }
        });
    return out.toString();
  }

  private static List<String> guarded(Stream<String> cells) {
    return cells.map(FormulaGuard::add).toList();
  }
}
