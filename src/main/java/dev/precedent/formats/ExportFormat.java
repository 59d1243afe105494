package dev.precedent.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.precedent.model.Json;
import dev.precedent.model.history.Event;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The formats that cases are written in. Each imports as the same cases again. */
public enum ExportFormat {
  /** A table, with each attribute under its column's header. */
  CSV,
  /** JSON Lines, which also keeps values that the vocabulary no longer names. */
  JSONL;

  /** Writes any header, and gives what writes each event. */
  public Consumer<Event> events(Writer out) {
    PrintWriter lines = new PrintWriter(out);
    if (this == JSONL) {
      return event -> lines.print(Json.write(event) + "\n");
    }
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out);
    csv.writeRecord("id", "at", "type", "by", "decision", "businessKey", "subject", "detail");
    return event ->
        csv.writeRecord(
            Stream.of(
                    String.valueOf(event.id()),
                    event.at(),
                    event.type(),
                    event.by(),
                    event.decision(),
                    event.businessKey(),
                    event.subject(),
                    event.detail())
                .map(FormulaGuard::add)
                .toList());
  }
}
