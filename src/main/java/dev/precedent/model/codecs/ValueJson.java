package dev.precedent.model.codecs;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.precedent.model.Graph;
import dev.precedent.model.InputException;
import dev.precedent.model.Picture;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import java.io.IOException;

/** The JSON form of a value, shared by files, the store and the commands' output. */
public final class ValueJson {
  private static final String IMAGE = "image";
  private static final String PREVIEW = "preview";

  private ValueJson() {}

  /** Reads any value that comes from outside; a picture is decoded, and so checked. */
  public static Value read(JsonNode node) {
    if (node.isNull()) {
      return Value.UNKNOWN;
    } else if (node.isNumber()) {
      return new Value.Real(node.doubleValue());
    } else if (node.isBoolean()) {
      return new Value.Flag(node.booleanValue());
    } else if (node.isTextual()) {
      return new Value.Symbol(node.textValue());
    } else if (isSequence(node)) {
      return new Sequence(node.valueStream().mapToDouble(JsonNode::doubleValue).toArray());
    } else if (node.has("nodes")) {
      return GraphJson.read(node);
    } else if (node.has(IMAGE)) {
      return Picture.parse(node.path(IMAGE).asText());
    } else if (node.isArray() && node.valueStream().noneMatch(JsonNode::isArray)) {
      return new Value.Items(ItemText.of(node));
    } else if (node.size() == 2 && node.path("lat").isNumber() && node.path("lon").isNumber()) {
      return new Value.Place(node.path("lat").doubleValue(), node.path("lon").doubleValue());
    } else if (node.size() == 1 && node.path("any").booleanValue()) {
      return Value.ANY;
    } else if (node.size() == 1 && node.path("oneOf").isArray()) {
      return Value.oneOf(node.path("oneOf").valueStream().map(ValueJson::read).toList());
    }
    JsonNode min = node.path("min");
    JsonNode max = node.path("max");
    if (!node.isEmpty() && node.size() == (min.isTextual() ? 1 : 0) + (max.isTextual() ? 1 : 0)) {
      return new Value.Period(min.asText(), max.asText());
    } else if (node.isEmpty()
        || node.size() != (min.isNumber() ? 1 : 0) + (max.isNumber() ? 1 : 0)) {
      throw new InputException(
          Spelling.quote(node.toString())
              + " is not a value. A region is {\"min\": 1, \"max\": 2}, {\"oneOf\": [...]} or"
              + " {\"any\": true}.");
    }
    return Value.between(
        min.asDouble(Double.NEGATIVE_INFINITY), max.asDouble(Double.POSITIVE_INFINITY));
  }

  private static boolean isSequence(JsonNode node) {
    return node.isArray() && !node.isEmpty() && node.valueStream().allMatch(JsonNode::isNumber);
  }

  static void write(Value value, JsonGenerator out) throws IOException {
    if (value instanceof Value.Real real) {
      out.writeNumber(real.value());
    } else if (value instanceof Value.Symbol symbol) {
      out.writeString(symbol.value());
    } else if (value instanceof Value.Flag flag) {
      out.writeBoolean(flag.value());
    } else if (value instanceof Value.Items set) {
      out.writeArray(set.items().toArray(String[]::new), 0, set.items().size());
    } else if (value instanceof Value.Place place) {
      out.writeStartObject();
      out.writeNumberField("lat", place.lat());
      out.writeNumberField("lon", place.lon());
      out.writeEndObject();
    } else if (value instanceof Sequence sequence) {
      out.writeArray(sequence.toArray(), 0, sequence.getLength());
    } else if (value instanceof Graph graph) {
      out.writeObject(GraphJson.plain(graph));
    } else if (value instanceof Picture picture) {
      out.writeStartObject();
      out.writeStringField(IMAGE, picture.toString());
      if (!picture.preview().equals(picture)) {
        out.writeStringField(PREVIEW, picture.preview().toString());
      }
      out.writeEndObject();
    } else if (value.isRegion()) {
      out.writeStartObject();
      writeRegion(value, out);
      out.writeEndObject();
    } else {
      out.writeNull();
    }
  }

  private static void writeRegion(Value region, JsonGenerator out) throws IOException {
    if (region instanceof Value.Interval interval) {
      if (Double.isFinite(interval.min())) {
        out.writeNumberField("min", interval.min());
      }
      if (Double.isFinite(interval.max())) {
        out.writeNumberField("max", interval.max());
      }
    } else if (region instanceof Value.Period period) {
      if (!period.from().isEmpty()) {
        out.writeStringField("min", period.from());
      }
      if (!period.to().isEmpty()) {
        out.writeStringField("max", period.to());
      }
    } else if (region instanceof Value.OneOf set) {
      out.writeArrayFieldStart("oneOf");
      for (Value point : set.points()) {
        write(point, out);
      }
      out.writeEndArray();
    } else {
      out.writeBooleanField("any", true);
    }
  }

  public static final class Out extends JsonSerializer<Value> {
    @Override
    public void serialize(Value value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      write(value, out);
    }
  }

  /** Reads what was written here, and so trusts a picture and its preview. */
  public static final class In extends JsonDeserializer<Value> {
    @Override
    public Value deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return switch (in.currentToken()) {
        case VALUE_NUMBER_FLOAT -> new Value.Real(in.getDoubleValue());
        case VALUE_STRING -> new Value.Symbol(in.getText());
        default -> restore(context.readTree(in));
      };
    }

    private static Value restore(JsonNode node) {
      return node.has(IMAGE)
          ? Picture.restore(node.path(IMAGE).asText(), node.path(PREVIEW).asText())
          : read(node);
    }

    @Override
    public Value getNullValue(DeserializationContext context) {
      return Value.UNKNOWN;
    }
  }
}
