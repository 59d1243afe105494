package dev.precedent.server;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON Schemas of one domain's bodies and replies, from their records and its vocabulary. */
final class Schemas {
  /** Stands for the key of a solution that constraints may leave open. */
  private static final String OF_A_CASE = "case solution";

  private static final Set<String> SOLUTIONS =
      Set.of(OF_A_CASE, "solution", "adapted", "proposed", "basis");

  private static final Set<String> STRUCTURE =
      Set.of("type", "format", "items", "anyOf", "required");

  private final String prefix;
  private final Map<String, Object> components;

  /**
   * Adds the schemas to the components, under names that begin with the prefix. Unless they are to
   * be full, they give only the names and types of the attributes, since lists and ranges come from
   * the cases.
   */
  Schemas(String prefix, Vocabulary vocabulary, boolean full, Map<String, Object> components) {
    this.prefix = prefix;
    this.components = components;
    components.put(prefix + "Problem", values(vocabulary.given(), true, full));
    components.put(prefix + "Solution", values(vocabulary.solution(), false, full));
    components.put(prefix + "CaseSolution", values(vocabulary.solution(), true, full));
    components.put(
        "Region",
        Map.of(
            "type",
            "object",
            "description",
            "Several values at once: {\"min\": 1, \"max\": 2}, {\"oneOf\": [...]} or {\"any\":"
                + " true}.",
            "properties",
            Map.of(
                "min",
                Map.of(),
                "max",
                Map.of(),
                "oneOf",
                Map.of("type", "array"),
                "any",
                Map.of("const", true)),
            "additionalProperties",
            false));
  }

  static boolean isNullable(RecordComponent part) {
    return part.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  Object of(Route.Reply reply) {
    Map<String, Object> properties =
        new LinkedHashMap<>(Map.of("items", Map.of("type", "array", "items", of(reply.type()))));
    if (reply.shape() == Route.Shape.PAGE) {
      properties.put(
          "next",
          Map.of("type", "integer", "description", "What to give as \"after\" for the next page."));
      properties.put(
          "more", Map.of("type", "boolean", "description", "Whether that has any item yet."));
    }
    return reply.shape() == Route.Shape.ONE
        ? of(reply.type())
        : object(properties, properties.keySet());
  }

  Object of(Class<?> type) {
    return of(type, "");
  }

  private Object of(java.lang.reflect.Type type, String key) {
    Class<?> raw =
        type instanceof ParameterizedType generic
            ? (Class<?>) generic.getRawType()
            : (Class<?>) type;
    if ((raw == Values.class || raw == Map.class)
        && (key.equals("problem") || SOLUTIONS.contains(key))) {
      return reference(
          prefix
              + (key.equals("problem")
                  ? "Problem"
                  : key.equals(OF_A_CASE) ? "CaseSolution" : "Solution"));
    } else if (type instanceof ParameterizedType generic) {
      Object item =
          of(generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1], "");
      return raw == Map.class
          ? Map.of("type", "object", "additionalProperties", item)
          : Map.of("type", "array", "items", item);
    } else if (raw.isEnum()) {
      return Map.of("type", "string", "enum", List.of(raw.getEnumConstants()));
    } else if (raw.isRecord() && raw != Values.class) {
      String name =
          prefix
              + raw.getName()
                  .replaceAll(".*\\.|\\w*Routes\\$|\\$", "")
                  .replace("Requests", "Request");
      if (components.putIfAbsent(name, Map.of())
          == null) { // it is there first, since a record may hold its like
        components.put(name, record(raw));
      }
      return reference(name);
    }
    return switch (raw.getSimpleName()) {
      case "Constraints" -> Map.of("type", "array", "items", Map.of("type", "string"));
      case "String" -> Map.of("type", "string");
      case "int", "long", "Integer", "Long" -> Map.of("type", "integer");
      case "double", "Double" -> Map.of("type", "number");
      case "boolean", "Boolean" -> Map.of("type", "boolean");
      default -> Map.of();
    };
  }

  private Object record(Class<?> type) {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    addParts(type, properties, required);
    return object(properties, required);
  }

  private void addParts(Class<?> type, Map<String, Object> properties, List<String> required) {
    for (RecordComponent part : type.getRecordComponents()) {
      Method accessor = part.getAccessor();
      JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
      String key = renamed == null ? part.getName() : renamed.value();
      if (accessor.isAnnotationPresent(JsonUnwrapped.class)) {
        addParts(part.getType(), properties, required);
      } else if (!accessor.isAnnotationPresent(JsonIgnore.class)) {
        boolean general =
            key.equals("solution")
                && Stream.of(type.getRecordComponents())
                    .anyMatch(each -> each.getName().equals("constraints"));
        Object schema = of(part.getGenericType(), general ? OF_A_CASE : key);
        properties.put(
            key,
            isNullable(part) ? Map.of("anyOf", List.of(schema, Map.of("type", "null"))) : schema);
        if (!isNullable(part)
            && !accessor.isAnnotationPresent(JsonInclude.class)
            && !(type.isAnnotationPresent(JsonInclude.class)
                && type.getAnnotation(JsonInclude.class).value()
                    == JsonInclude.Include.NON_EMPTY)) {
          required.add(key);
        }
      }
    }
  }

  private static Object values(List<Attribute> attributes, boolean regions, boolean full) {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (Attribute attribute : attributes) {
      properties.put(
          attribute.name(),
          Map.of(
              "description",
              (full ? attribute.describeValues() : "Of the type " + attribute.type().keyword())
                  + (attribute.checks().required()
                      ? "; without it the answer is a question."
                      : "; null or left out is unknown."),
              "anyOf",
              Stream.of(
                      full ? point(attribute) : shape(point(attribute)),
                      Map.of("type", "null"),
                      reference("Region"))
                  .limit(regions ? 3 : 2)
                  .toList()));
    }
    return Map.of("type", "object", "properties", properties);
  }

  private static Object point(Attribute attribute) {
    Type.Range valid = attribute.checks().valid();
    if (attribute.checks().inferred()) {
      return Map.of("type", "string", "examples", attribute.type().listed().orElseThrow().names());
    } else if (valid == null || !attribute.isNumber()) {
      return Kind.of(attribute.type()).appearance().schema();
    }
    Map<String, Object> schema =
        new TreeMap<>(Map.of("type", "number", "minimum", valid.low(), "maximum", valid.high()));
    schema.values().removeIf(end -> end instanceof Double number && number.isInfinite());
    return schema;
  }

  /** A schema with nothing but its structure. */
  private static Object shape(Object schema) {
    if (!(schema instanceof Map<?, ?> keywords)) {
      return schema instanceof List<?> list ? list.stream().map(Schemas::shape).toList() : schema;
    }
    Map<String, Object> kept = new TreeMap<>();
    keywords.forEach(
        (keyword, value) -> {
          if (keyword.equals("properties") && value instanceof Map<?, ?> properties) {
            Map<Object, Object> parts = new TreeMap<>();
            properties.forEach((name, part) -> parts.put(name, shape(part)));
            kept.put("properties", parts);
          } else if (STRUCTURE.contains(keyword.toString())) {
            kept.put(keyword.toString(), shape(value));
          }
        });
    return kept;
  }

  private static Object object(Map<String, Object> properties, Collection<String> required) {
    return Map.of(
        "type",
        "object",
        "properties",
        properties,
        "required",
        required,
        "additionalProperties",
        false);
  }

  private static Object reference(String name) {
    return Map.of("$ref", "#/components/schemas/" + name);
  }
}
