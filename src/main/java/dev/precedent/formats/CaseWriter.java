package dev.precedent.formats;

import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes cases so that they import as the same cases again. */
public final class CaseWriter {
  private CaseWriter() {}

  /** Writes any header, and gives what writes each case. An I/O fault is thrown unchecked. */
  public static Consumer<Case> of(ExportFormat format, Domain domain, Writer out) {
    return of(format, domain, out, false, false, false);
  }

  /**
   * The same, where some cases may be merged ones, have constraints or have a provenance that
   * matters, for each of which a table needs a column.
   */
  public static Consumer<Case> of(
      ExportFormat format,
      Domain domain,
      Writer out,
      boolean merged,
      boolean constrained,
      boolean taught) {
    Vocabulary vocabulary = domain.vocabulary();
    List<Attribute> attributes =
        Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream()).toList();
    Cells cells = new Cells(domain.files(), Attachments.NONE);
    if (format == ExportFormat.JSONL) {
      return value -> {
        // A text such as NA or * is written as a set of one, so that it stays that text.
        Map<String, Value> escaped = new HashMap<>();
        for (Attribute attribute : attributes) {
          Value point = value.get(attribute.name());
          if ((point instanceof Value.Symbol || point instanceof Value.Real)
              && cells.isMisread(attribute, point)) {
            escaped.put(attribute.name(), new Value.OneOf(List.of(point)));
          }
        }
        Case written = escaped.isEmpty() ? value : vocabulary.edit(value, escaped);
        Object json =
            value.provenance().basis().isEmpty()
                ? written
                : Json.convert(written, ObjectNode.class)
                    .set("provenance", ExportedProvenance.write(value));
        try {
          out.write(Json.write(json) + "\n");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      };
    }
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out);
    Map<String, Function<Case, String>> columns = new LinkedHashMap<>();
    columns.put(domain.files().id(), Case::id);
    attributes.forEach(a -> columns.put(a.column(), value -> cells.write(a, value.get(a.name()))));
    if (constrained) {
      columns.put(
          vocabulary.find(Columns.CONSTRAINTS).isEmpty()
              ? Columns.CONSTRAINTS
              : Columns.CASE_CONSTRAINTS,
          value -> value.constraints().toString());
    }
    if (merged) {
      columns.putIfAbsent(Columns.STANDS_FOR, value -> Integer.toString(value.standsFor()));
    }
    if (vocabulary.find(Columns.EXPLANATION).isEmpty()) {
      columns.put(Columns.EXPLANATION, Case::explanation);
    }
    if (taught) {
      columns.put(
          Columns.PROVENANCE,
          value ->
              value.provenance().equals(Provenance.NONE)
                  ? ""
                  : Json.write(ExportedProvenance.write(value)));
    }
    csv.writeRecord(columns.keySet().stream().map(FormulaGuard::add).toList());
    return value ->
        csv.writeRecord(
            columns.values().stream().map(cell -> FormulaGuard.add(cell.apply(value))).toList());
  }
}
