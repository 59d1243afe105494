package dev.precedent.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.Event;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Vocabulary;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The formats that cases are written in. Each imports as the same cases again. */
public enum ExportFormat {
  /** A table, with each attribute under its column's header. */
  CSV,
  /** JSON Lines, which also keeps values that the vocabulary no longer names. */
  JSONL;

  /** Writes any header, and gives what writes each case. An I/O fault is thrown unchecked. */
  public Consumer<Case> writer(Domain domain, Writer out) {
    return writer(domain, out, false);
  }

  /** The same, where some cases may be merged ones, for which a table needs one more column. */
  public Consumer<Case> writer(Domain domain, Writer out, boolean merged) {
    Vocabulary vocabulary = domain.vocabulary();
    List<Attribute> attributes =
        Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream()).toList();
    Cells cells = new Cells(domain.files());
    if (this == JSONL) {
      return value -> {
        // A text such as NA or * is written as a set of one, so that it stays that text.
        Map<String, Value> escaped = new HashMap<>();
        for (Attribute attribute : attributes) {
          if (value.get(attribute.name()) instanceof Value.Symbol text
              && cells.isMisread(attribute, text)) {
            escaped.put(attribute.name(), new Value.OneOf(List.of(text)));
          }
        }
        try {
          out.write(Json.write(escaped.isEmpty() ? value : vocabulary.edit(value, escaped)) + "\n");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      };
    }
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out);
    boolean explained = vocabulary.find(Columns.EXPLANATION).isEmpty();
    Consumer<Stream<String>> record =
        fields ->
            csv.writeRecord(
                fields
                    .limit(attributes.size() + (merged ? 1L : 0L) + (explained ? 2L : 1L))
                    .map(FormulaGuard::add)
                    .toList());
    record.accept(
        row(
            domain.files().id(),
            Stream.concat(
                attributes.stream().map(Attribute::column),
                Stream.of(Columns.STANDS_FOR).filter(any -> merged)),
            Columns.EXPLANATION));
    return value ->
        record.accept(
            row(
                value.id(),
                Stream.concat(
                    attributes.stream().map(a -> cells.write(a, value.get(a.name()))),
                    Stream.of(Integer.toString(value.standsFor())).filter(any -> merged)),
                value.explanation()));
  }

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

  private static Stream<String> row(String id, Stream<String> values, String explanation) {
    return Stream.concat(Stream.concat(Stream.of(id), values), Stream.of(explanation));
  }
}
