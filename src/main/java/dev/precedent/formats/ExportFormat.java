package dev.precedent.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Vocabulary;
import java.io.IOException;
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
                    .limit(attributes.size() + (explained ? 2L : 1L))
                    .map(FormulaGuard::add)
                    .toList());
    record.accept(
        row(domain.files().id(), attributes.stream().map(Attribute::column), Columns.EXPLANATION));
    return value ->
        record.accept(
            row(
                value.id(),
                attributes.stream().map(a -> cells.write(a, value.get(a.name()))),
                value.explanation()));
  }

  private static Stream<String> row(String id, Stream<String> values, String explanation) {
    return Stream.concat(Stream.concat(Stream.of(id), values), Stream.of(explanation));
  }
}
