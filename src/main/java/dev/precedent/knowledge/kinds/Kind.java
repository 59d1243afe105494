package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.ContentType;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Measure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that differs between the types of attribute, beyond which values they have. To add a type,
 * name it in {@link TypeName}; the compiler then asks for the rest.
 */
public interface Kind {
  /** That of a type. */
  static Kind of(Type type) {
    return switch (type.name()) {
      case NUMBER -> new NumberKind((Type.Numeric) type);
      case DURATION -> new DurationKind(new NumberKind((Type.Numeric) type));
      case DATE, TIME, DATETIME -> new MomentKind((Type.Moment) type);
      case CATEGORY -> new CategoryKind((Type.Category) type);
      case ORDINAL -> new OrdinalKind((Type.Ordinal) type);
      case BOOLEAN -> new BooleanKind();
      case STRING -> new StringKind();
      case TEXT -> new TextKind((Type.Prose) type);
      case SET, LIST -> new SetKind((Type.Tags) type);
      case LOCATION -> new LocationKind();
      case SERIES -> new SeriesKind((ContentType.Series) type);
      case VECTOR -> new VectorKind((ContentType.Vector) type);
      case GRAPH -> new GraphKind();
      case IMAGE -> new ImageKind();
    };
  }

  /** The type that an attribute's entry in {@code domain.yaml} declares. */
  static Type declare(Declaration entry) {
    return switch (entry.name()) {
      case NUMBER -> NumberKind.declare(entry);
      case DURATION -> DurationKind.declare(entry);
      case DATE, TIME, DATETIME -> MomentKind.declare(entry);
      case CATEGORY -> CategoryKind.declare(entry);
      case ORDINAL -> OrdinalKind.declare(entry);
      case BOOLEAN -> BooleanKind.declare(entry);
      case STRING -> entry.plain(new Type.ShortText());
      case TEXT -> TextKind.declare(entry);
      case SET -> new Type.Tags(CategoryKind.declare(entry));
      case LIST -> new Type.Tags(CategoryKind.declare(entry), Type.Tags.Form.LIST);
      case LOCATION -> entry.plain(new Type.Location());
      case SERIES -> SeriesKind.declare(entry);
      case VECTOR -> VectorKind.declare(entry);
      case GRAPH -> entry.plain(new ContentType.Structure());
      case IMAGE -> entry.plain(new ContentType.Image());
    };
  }

  /** The keys that declare it again, each as {@code key: value}. */
  List<String> declaration();

  /**
   * Reads a cell as a point or a region.
   *
   * @throws InputException if it is no value of this type
   */
  Value read(CellText cell);

  /** The text of a cell that a workbook holds as so many hours. */
  default String ofHours(Attribute attribute, String number) {
    return Units.conversion("h", attribute.measuredIn()).isPresent() ? number + " h" : number;
  }

  /** The numerals within a cell that is no plain number, which may show the file's decimal mark. */
  default Stream<String> numerals(String cell) {
    return Stream.empty();
  }

  /** A known value's text in a cell. */
  default String write(Attribute attribute, Value value) {
    return value.toString();
  }

  /** The unit of an attribute whose entry or header names this one, which may be empty. */
  default String unit(String named) {
    return named;
  }

  /** How values are compared unless the author says otherwise. */
  Measure usualMeasure();

  /** The measure that the author names. */
  Measure measure(Yaml given);

  Appearance appearance();

  /**
   * How a type shows to rules, programs and people.
   *
   * @param javaType that of its field in a rule's fact
   * @param schema the JSON Schema of a point
   * @param input the type of its HTML input, or {@code decimal} for a text that needs only digits
   * @param hint what an empty input suggests, or empty
   */
  record Appearance(Class<?> javaType, Map<String, Object> schema, String input, String hint) {
    static final Map<String, Object> STRING = Map.of("type", "string");
    static final Map<String, Object> NUMBER = Map.of("type", "number");

    Appearance(Class<?> javaType, Map<String, Object> schema) {
      this(javaType, schema, "text", "");
    }

    static Map<String, Object> arrayOf(Map<String, Object> items) {
      return Map.of("type", "array", "items", items);
    }

    static Map<String, Object> objectOf(Map<String, Object> properties, String... required) {
      return Map.of(
          "type",
          "object",
          "properties",
          properties,
          "required",
          List.of(required),
          "additionalProperties",
          false);
    }
  }
}
