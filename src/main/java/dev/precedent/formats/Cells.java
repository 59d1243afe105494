package dev.precedent.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.Attribute;
import dev.precedent.model.Content;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Moments;
import dev.precedent.model.Numbers;
import dev.precedent.model.Spelling;
import dev.precedent.model.Symbols;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.ValueJson;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spelling of one value in a cell or on the command line: a point, {@code *} for any, {@code
 * 1..5} for an interval, {@code a|b} for a set, or a region's JSON.
 */
public final class Cells {
  private static final Pattern REGION_JSON =
      Pattern.compile("\\{\\s*\"(min|max|oneOf|any|lat|lon)\"\\s*:");
  private static final Pattern SPREADSHEET_ERROR =
      Pattern.compile("#(DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");

  private final FileSettings settings;
  private final Attachments attachments;

  /** Settles a cell that can be read in two ways. */
  public interface Conventions {
    /** A point is a decimal point; 1,234 and 01/02/2024 are refused. */
    Conventions PLAIN =
        new Conventions() {
          @Override
          public Optional<Numbers.Mark> mark(String ambiguous) {
            return ambiguous.contains(".") ? Optional.of(Numbers.Mark.POINT) : Optional.empty();
          }

          @Override
          public Optional<Moments.Order> order() {
            return Optional.empty();
          }
        };

    /** This mark is the decimal one. */
    static Conventions marked(Numbers.Mark known) {
      return new Conventions() {
        @Override
        public Optional<Numbers.Mark> mark(String ambiguous) {
          return Optional.of(known);
        }

        @Override
        public Optional<Moments.Order> order() {
          return Optional.empty();
        }
      };
    }

    Optional<Numbers.Mark> mark(String ambiguous);

    Optional<Moments.Order> order();
  }

  Cells(FileSettings settings, Attachments attachments) {
    this.attachments = attachments;
    this.settings = settings;
  }

  /**
   * Reads a cell that has no padding.
   *
   * @throws InputException if it is not a value of the attribute
   */
  public Value read(Attribute attribute, String cell, Conventions conventions) {
    Type type = attribute.type();
    Symbols listed = listed(type);
    if (isJson(cell)) {
      return type.fit(ValueJson.read(Json.read(cell, JsonNode.class)));
    } else if (listed != null && listed.indexOf(cell) >= 0) {
      return type.point(new Value.Symbol(cell));
    } else if (settings.isUnknown(cell)) {
      return Value.UNKNOWN;
    } else if (cell.length() > Limits.CELL_CHARS && !(type instanceof ContentType)) {
      throw tooLong();
    } else if (cell.equals("*")) {
      return Value.ANY;
    } else if (isSpreadsheetError(cell)) {
      throw new InputException(cell + " is a spreadsheet's error, not a value.");
    }
    if (type instanceof ContentType content) {
      return ContentCells.read(attribute, content, cell, conventions, attachments);
    }
    List<String> parts = parts(cell);
    if (type instanceof Type.ShortText || type instanceof Type.Prose || type instanceof Type.Tags) {
      return type.point(new Value.Symbol(cell));
    } else if (type instanceof Type.Moment moment) {
      UnaryOperator<String> iso =
          text -> text.isEmpty() ? "" : Moments.iso(text, moment.kind(), conventions::order);
      List<String> ends = ends(cell);
      return type.fit(
          ends.size() == 2
              ? new Value.Period(iso.apply(ends.get(0)), iso.apply(ends.get(1)))
              : Value.oneOf(parts.stream().map(iso).<Value>map(Value.Symbol::new).toList()));
    } else if (type instanceof Type.Ordinal ordinal
        && ends(cell).size() == 2
        && ordinal.symbols().find(cell).isEmpty()) {
      return type.fit(new Value.Period(ends(cell).get(0), ends(cell).get(1)));
    } else if (attribute.isNumber()) {
      return parts.size() == 1
          ? numberOrInterval(attribute, cell, conventions)
          : Value.oneOf(
              parts.stream()
                  .<Value>map(part -> new Value.Real(number(attribute, part, conventions)))
                  .toList());
    }
    // In a stored case of an open category, a bar may be part of the text.
    boolean open =
        type instanceof Type.Category category && category.open() && !attribute.checks().inferred();
    boolean whole =
        parts.size() == 1
            || (listed != null
                && (listed.find(cell).isPresent()
                    || (open && parts.stream().anyMatch(part -> listed.find(part).isEmpty()))));
    return whole
        ? type.point(new Value.Symbol(cell))
        : type.fit(Value.oneOf(parts.stream().<Value>map(Value.Symbol::new).toList()));
  }

  /** A cell that reads back as exactly this value. */
  String write(Attribute attribute, Value value) {
    if (!value.isKnown()) {
      return "";
    }
    return isMisread(attribute, value) ? asJson(value) : value.toString();
  }

  /** Whether a value's plain text would be read as another. One that fits no longer is not. */
  boolean isMisread(Attribute attribute, Value value) {
    try {
      return !(value instanceof Value.Real || value instanceof Content)
          && !read(attribute, value.toString(), Conventions.PLAIN).equals(value);
    } catch (InputException refused) {
      return !(value instanceof Value.Symbol) || attribute.type().takesAnyText();
    }
  }

  /** Whether a cell holds a region as JSON. */
  public static boolean isJson(String cell) {
    return cell.startsWith("{") && REGION_JSON.matcher(cell).lookingAt();
  }

  /** Whether a cell holds something like {@code #DIV/0!}. */
  public static boolean isSpreadsheetError(String cell) {
    return cell.startsWith("#") && SPREADSHEET_ERROR.matcher(cell).matches();
  }

  /** The members of a set, or the cell alone. */
  public static List<String> parts(String cell) {
    return cell.indexOf('|') < 0
        ? List.of(cell)
        : Stream.of(cell.split("\\|", -1)).map(String::strip).toList();
  }

  /** The ends of an interval, of which one may be empty, or the cell alone. */
  public static List<String> ends(String cell) {
    int dots = cell.indexOf("..");
    return dots < 0 || cell.length() == 2
        ? List.of(cell)
        : List.of(cell.substring(0, dots).strip(), cell.substring(dots + 2).strip());
  }

  /** A number's text without its unit, which may stand before it or after. */
  public static String withoutUnit(String text, String unit) {
    if (unit.isEmpty() || text.equals(unit) || Numbers.read(text).isNumber()) {
      return text;
    }
    return (text.endsWith(unit)
            ? text.substring(0, text.length() - unit.length())
            : text.startsWith(unit) ? text.substring(unit.length()) : text)
        .strip();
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

  private static @Nullable Symbols listed(Type type) {
    if (type instanceof Type.Category category) {
      return category.symbols();
    }
    return type instanceof Type.Ordinal ordinal ? ordinal.symbols() : null;
  }

  private static Value numberOrInterval(Attribute attribute, String cell, Conventions conventions) {
    List<String> ends = ends(cell);
    if (ends.size() == 1) {
      return new Value.Real(number(attribute, cell, conventions));
    }
    return Value.between(
        ends.get(0).isEmpty()
            ? Double.NEGATIVE_INFINITY
            : number(attribute, ends.get(0), conventions),
        ends.get(1).isEmpty()
            ? Double.POSITIVE_INFINITY
            : number(attribute, ends.get(1), conventions));
  }

  static double number(Attribute attribute, String cell, Conventions conventions) {
    String text = withoutUnit(cell, attribute.unit());
    Numbers.Readings readings = Numbers.read(text);
    if (!readings.isNumber()) {
      throw new InputException(Spelling.quote(cell) + " is not a number.");
    } else if (!readings.isAmbiguous()) {
      return readings.under(Numbers.Mark.POINT);
    }
    return readings.under(
        conventions
            .mark(text)
            .orElseThrow(
                () ->
                    new InputException(
                        "%s could be %s or %s. Write it without a thousands mark or, for a file, give --decimal point or --decimal comma."
                            .formatted(
                                Spelling.quote(text),
                                Numbers.exact(readings.point()),
                                Numbers.exact(readings.comma())))));
  }
}
