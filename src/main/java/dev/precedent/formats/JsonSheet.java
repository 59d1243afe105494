package dev.precedent.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.ValueJson;
import dev.precedent.model.words.Spelling;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** JSON and JSON Lines. A record is flat, or has its values under "problem" and "solution". */
final class JsonSheet implements Sheet {
  private static final ObjectReader READER =
      Json.reader()
          .forType(JsonNode.class)
          .withFeatures(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);
  private static final ObjectReader LINE_READER =
      READER.with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Source source;
  private final boolean lines;

  /** Whether some problem or solution has an id of its own, beside the case's. */
  private boolean idIsAttribute;

  private final List<String> header = new ArrayList<>();
  private final Map<String, Integer> columns = new HashMap<>();

  JsonSheet(Source source, String start) {
    this.source = source;
    String first =
        start.lines().map(String::strip).filter(line -> !isFiller(line)).findFirst().orElse("");
    String name = source.name().toLowerCase(Locale.ROOT);
    lines =
        !first.startsWith("[")
            && !first.equals("{")
            && (name.matches(".*\\.(jsonl|ndjson)") || first.endsWith("}"));
    forEach(row -> {}); // the header is every key that any record has
    if (idIsAttribute) { // the records before that was known are read again
      header.clear();
      columns.clear();
      forEach(row -> {});
    }
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public List<String> header() {
    return Collections.unmodifiableList(header);
  }

  @Override
  public Attachments attachments() {
    return source.attachments;
  }

  @Override
  public Notation notation() {
    return Notation.TYPED;
  }

  @Override
  public boolean isRecords() {
    return true;
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    try (BufferedReader reader = source.reader()) {
      if (lines) {
        readLines(reader, consumer);
      } else {
        readDocument(reader, consumer);
      }
    } catch (JsonProcessingException e) {
      throw source.fault(
          (e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + " is ")
              + invalid(e));
    } catch (IOException e) {
      throw InputException.of(source.name(), e);
    }
  }

  /** A line that cannot be parsed spoils only itself. */
  private void readLines(BufferedReader reader, Consumer<Row> consumer) throws IOException {
    long number = 0;
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      number++;
      if (!isFiller(line.strip())) {
        try {
          emit(LINE_READER.readValue(line), number, consumer);
        } catch (JsonProcessingException e) {
          consumer.accept(new Row(number, List.of(), "is " + invalid(e)));
        }
      }
    }
  }

  private void readDocument(Reader reader, Consumer<Row> consumer) throws IOException {
    try (MappingIterator<JsonNode> records = READER.readValues(reader)) {
      long number = 0;
      while (records.hasNextValue()) {
        emit(records.nextValue(), ++number, consumer);
      }
    }
  }

  private void emit(JsonNode record, long number, Consumer<Row> consumer) {
    JsonNode wrapped = record.size() == 1 && record.isObject() ? record.iterator().next() : record;
    if (wrapped.isArray() && wrapped.path(0).isObject()) { // such as {"cases": [...]}
      for (int i = 0; i < wrapped.size(); i++) {
        consumer.accept(row(wrapped.get(i), i + 1L));
      }
    } else {
      consumer.accept(row(record, number));
    }
  }

  private Row row(JsonNode record, long number) {
    if (!record.isObject()) {
      return new Row(number, List.of(), "is not a JSON object.");
    }
    List<String> cells = new ArrayList<>(Collections.nCopies(header.size(), ""));
    List<String> faults = new ArrayList<>(0);
    Map<Integer, Row.Trait> stated = new HashMap<>();
    for (Map.Entry<String, JsonNode> member : record.properties()) {

      boolean part =
          member.getValue().isObject()
              && Set.of("problem", "solution").contains(Spelling.fold(member.getKey()));
      for (Map.Entry<String, JsonNode> field :
          part ? member.getValue().properties() : Set.of(member)) {
        boolean constraints =
            !part
                && record.has("problem")
                && Spelling.fold(field.getKey()).equals(Columns.CONSTRAINTS);
        boolean provenance =
            !part && field.getKey().equals("provenance") && field.getValue().has("kind");
        boolean id = Spelling.fold(field.getKey()).equals(FileSettings.DEFAULT.id());
        idIsAttribute |= part && id && record.has(FileSettings.DEFAULT.id());
        int column =
            column(
                constraints
                    ? Columns.CASE_CONSTRAINTS
                    : provenance
                        ? Columns.PROVENANCE
                        : id && !part && idIsAttribute ? Columns.CASE_ID : field.getKey());
        cells.addAll(Collections.nCopies(header.size() - cells.size(), ""));
        stated.put(column, Row.Trait.STATED);
        try {
          if (!cells
              .set(
                  column,
                  (constraints || provenance) && field.getValue().isContainerNode()
                      ? field.getValue().toString()
                      : text(field.getValue()))
              .isEmpty()) {
            faults.add("gives " + Spelling.quote(field.getKey()) + " twice.");
          }
        } catch (InputException e) {
          faults.add("has a bad " + Spelling.quote(field.getKey()) + ": " + e.getMessage());
        }
      }
    }
    return new Row(number, cells, String.join(" ", faults), stated);
  }

  private int column(String key) {
    return columns.computeIfAbsent(
        Spelling.fold(key),
        folded -> {
          header.add(Spelling.clean(key));
          Sheets.requireFewColumns(source, header.size());
          return header.size() - 1;
        });
  }

  private static String text(JsonNode value) {
    if (value.isNull()) {
      return "";
    } else if (value.has("nodes")
        || value.has("image")
        || (value.isArray()
            && value.valueStream().anyMatch(item -> item.isNumber() || item.isArray()))) {
      return value.toString(); // only its attribute can tell what it is, and what is wrong with it
    } else if (value.isContainerNode()) {
      return Cells.asJson(ValueJson.read(value));
    } else if (value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())) {
      return Numbers.unambiguous(value.doubleValue());
    }
    return Spelling.clean(value.asText());
  }

  private static boolean isFiller(String line) {
    return line.isEmpty() || line.startsWith("//") || line.startsWith("```");
  }

  private static String invalid(JsonProcessingException e) {
    return "not valid JSON: "
        + e.getOriginalMessage().replaceAll("(?s)(, from `[^`]*`| \\(start marker.*|\\R.*)", "")
        + ".";
  }
}
