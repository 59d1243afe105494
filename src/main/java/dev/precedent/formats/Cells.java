package dev.precedent.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Content;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.ValueJson;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The spelling of one value in a cell or on the command line: a point, {@code *} for any, {@code
 * 1..5} for an interval, {@code a|b} for a set, or a region's JSON.
 */
public final class Cells {
  private static final Pattern REGION_JSON =
      Pattern.compile("\\{\\s*\"(min|max|oneOf|any|lat|lon)\"\\s*:");

  private final FileSettings settings;
  private final Attachments attachments;

  Cells(FileSettings settings, Attachments attachments) {
    this.attachments = attachments;
    this.settings = settings;
  }

  /**
   * Reads a cell that has no padding.
   *
   * @throws InputException if it is not a value of the attribute
   */
  Value read(Attribute attribute, String cell, Conventions conventions) {
    Type type = attribute.type();

    if (isJson(cell)) {
      return type.fit(ValueJson.read(Json.read(cell, JsonNode.class)));
    } else if (!(type instanceof Type.Tags)
        && type.listed().filter(listed -> listed.indexOf(cell) >= 0).isPresent()) {
      return type.point(new Value.Symbol(cell));
    } else if (settings.isUnknown(cell)) {
      return Value.UNKNOWN;
    } else if (cell.length() > Limits.CELL_CHARS && !(type instanceof ContentType)) {
      throw tooLong();
    } else if (cell.equals("*")) {
      return Value.ANY;
    } else if (attribute.checks().ticked() && cell.matches("[-–]")) {
      return new Value.Flag(false);
    } else if (isMissing(attribute, cell)) {
      conventions.remark("taken as unknown");
      return Value.UNKNOWN;
    }
    return Kind.of(type)
        .read(
            new CellText(
                attribute,
                cell,
                conventions,
                () ->
                    ContentCells.read(
                        attribute, (ContentType) type, cell, conventions, attachments)));
  }

  private static boolean isMissing(Attribute attribute, String cell) {
    Type type = attribute.type();
    List<Double> sentinels = attribute.checks().missing();
    boolean word =
        (type instanceof Type.Ordered || type instanceof Type.Bool)
            ? MissingWords.isNoMeasurement(cell)
            : MissingWords.isNeverAValue(cell);
    return (word && type.listed().flatMap(listed -> listed.find(cell)).isEmpty())
        || (!sentinels.isEmpty()
            && sentinels.contains(Numbers.read(cell).under(Numbers.Mark.POINT)));
  }

  /** A cell that reads back as exactly this value. */
  String write(Attribute attribute, Value value) {
    if (!value.isKnown()) {
      return attribute.checks().ticked() ? "?" : "";
    } else if (value instanceof Value.Real real
        && attribute.type().name() == TypeName.NUMBER
        && settings.decimal() == Numbers.Mark.COMMA
        && !isMisread(attribute, value)) {
      return Numbers.unambiguous(real.value());
    }
    if (!isMisread(attribute, value)) {
      return Kind.of(attribute.type()).write(attribute, value);
    }
    String array = value instanceof Value.Items ? Json.write(value) : "";
    return array.isEmpty() || array.length() > Limits.CELL_CHARS ? asJson(value) : array;
  }

  /** Whether a value's plain text would be read as another. One that fits no longer is not. */
  boolean isMisread(Attribute attribute, Value value) {
    try {
      if (value instanceof Value.Real real) {
        return attribute.checks().missing().contains(real.value());
      }
      return !(value instanceof Content)
          && !read(attribute, value.toString(), Conventions.PLAIN).equals(value);
    } catch (InputException refused) {
      return !(value instanceof Value.Symbol) || attribute.type().takesAnyText();
    }
  }

  /** Whether a cell holds a region as JSON. */
  public static boolean isJson(String cell) {
    return cell.startsWith("{") && REGION_JSON.matcher(cell).lookingAt();
  }

  /**
   * Any value as JSON in a cell. A point is a set of one, so that no other text is taken for it.
   */
  static String asJson(Value value) {
    return Json.write(value.isRegion() ? value : new Value.OneOf(List.of(value)));
  }

  static InputException tooLong() {
    return new InputException(
        "longer than the limit of " + Spelling.count(Limits.CELL_CHARS, "character") + ".");
  }
}
