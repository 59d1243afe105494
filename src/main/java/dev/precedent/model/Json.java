package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonFilter;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.impl.SimpleBeanPropertyFilter;
import com.fasterxml.jackson.databind.ser.impl.SimpleFilterProvider;
import java.io.UncheckedIOException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes any of the model's records as the JSON that the commands print, and reads them back. */
public final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .enable(
                      StreamReadFeature.STRICT_DUPLICATE_DETECTION,
                      StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                  .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING).build())
                  .build())
          .build();

  /** Refuses a null inside a map or a list. */
  private static final ObjectMapper CONVERTER =
      MAPPER.copy().setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));

  @JsonFilter("usual")
  private interface Filtered {}

  private Json() {}

  /** One line of JSON. */
  public static String write(Object value) {
    return write(MAPPER, value);
  }

  private static String write(ObjectMapper mapper, Object value) {
    try {
      return mapper.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same, in UTF-8. */
  public static byte[] bytes(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * What writes as {@link #write} does, but leaves out the usual fields of some records.
   *
   * @param usual the value at which a record's field is left out, or null
   */
  public static Function<Object, String> leavingOut(
      BiFunction<Object, String, @Nullable Object> usual, Class<?>... records) {
    ObjectMapper mapper = MAPPER.copy();
    Stream.of(records).forEach(type -> mapper.addMixIn(type, Filtered.class));
    mapper.setFilterProvider(
        new SimpleFilterProvider()
            .setDefaultFilter(
                new SimpleBeanPropertyFilter() {
                  @Override
                  public void serializeAsField(
                      Object record,
                      JsonGenerator out,
                      SerializerProvider provider,
                      PropertyWriter field)
                      throws Exception {
                    Object value = usual.apply(record, field.getName());
                    if (value == null || !value.equals(((BeanPropertyWriter) field).get(record))) {
                      field.serializeAsField(record, out, provider);
                    }
                  }
                }));
    return value -> write(mapper, value);
  }

  /** Reads one document. */
  public static <T> T read(String json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (JsonProcessingException e) {
      throw new InputException("not valid JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** Turns a record into plain maps and lists, or those into a record. */
  public static <T> T convert(Object value, Class<T> type) {
    try {
      return CONVERTER.convertValue(value, type);
    } catch (IllegalArgumentException e) {
      throw new InputException("a key or a value is not as it should be.", e);
    }
  }

  /** A reader for streams, under the same limits. */
  public static ObjectReader reader() {
    return MAPPER.reader();
  }
}
