package dev.precedent.model.vocabulary;

import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One named part of a problem or a solution.
 *
 * @param name the identifier that rules and output use
 * @param type the values that it takes
 * @param column its header in files; input accepts this as well as the name
 * @param unit the unit that its numbers are held in, or empty
 * @param formula how it is computed, if it is virtual
 * @param label what people call it, or empty
 * @param section the heading under which a form shows it, or empty
 * @param checks what it demands of a value
 */
public record Attribute(
    String name,
    Type type,
    String column,
    String unit,
    @Nullable Formula formula,
    String label,
    String section,
    Checks checks) {
  private static final Pattern CAPITAL = Pattern.compile("(?<=\\p{Ll})\\p{Lu}(?=\\p{Ll})");

  /** One that has no label, and no checks. */
  public Attribute(String name, Type type, String column, String unit, @Nullable Formula formula) {
    this(name, type, column, unit, formula, "", "", Checks.NONE);
  }

  /** A stored attribute without a unit, whose header is its name. */
  public Attribute(String name, Type type) {
    this(name, type, name, "", null);
  }

  /** Its label, or else its header as words: bearingTemperature gives Bearing temperature. */
  public String title() {
    String words =
        CAPITAL
            .matcher(column)
            .replaceAll(capital -> " " + capital.group().toLowerCase(Locale.ROOT));
    return !label.isEmpty()
        ? label
        : column.matches("\\p{Ll}\\p{Lu}.*") ? column : Names.capitalized(words.replace('_', ' '));
  }

  /** The title with the unit, unless a header has put it there. */
  public String heading() {
    String title = title();
    return unit.isEmpty() || title.endsWith(unit + ")") || title.endsWith(unit + "]")
        ? title
        : title + " (" + unit + ")";
  }

  public boolean isVirtual() {
    return formula != null;
  }

  /** The values that it takes, in a few words. */
  public String describeValues() {
    if (type instanceof Type.Ordinal ordinal) {
      return Spelling.list(ordinal.symbols().names());
    } else if (type instanceof Type.Ordered line && line.range() != null) {
      return (line.at(line.range().low()) + " to " + line.at(line.range().high()) + " " + unit)
              .strip()
          + (line instanceof Type.Numeric number && number.logarithmic() ? ", by ratio" : "");
    } else if (type instanceof Type.Category category) {
      return category.open() ? "any text" : Spelling.list(category.symbols().names());
    } else if (type instanceof Type.Tags tags
        && tags.form() != Type.Tags.Form.FINDINGS
        && !tags.member().open()) {
      return "a " + type.keyword() + " of " + Spelling.list(tags.member().symbols().names());
    }
    if (type instanceof ContentType.Sequential list) {
      Integer length = list.length();
      return length == null ? "a list of numbers" : Spelling.count(length, "number");
    } else if (type instanceof ContentType.Image || type instanceof Type.Prose) {
      return type instanceof Type.Prose ? "free text" : "a PNG or JPEG picture";
    }
    return type instanceof Type.Bool
        ? "yes or no"
        : "a " + type.keyword() + (unit.isEmpty() ? "" : ", in " + unit);
  }

  /** The unit that it declares, or else the one in its header. */
  public String measuredIn() {
    return unit.isEmpty() ? UnitHeader.of(column).unit() : unit;
  }

  /**
   * Whether a value is a point outside the declared range. A logarithmic one takes in all down to
   * 0.
   */
  public boolean isOutOfRange(Value value) {
    if (!(value instanceof Value.Point
        && type instanceof Type.Ordered line
        && line.range() != null)) {
      return false;
    }
    double position = line.position(value);
    return position > line.range().high()
        || position
            < (line instanceof Type.Numeric number && number.logarithmic()
                ? 0
                : line.range().low());
  }

  public boolean isNumber() {
    return type instanceof Type.Numeric;
  }

  /** This attribute as part of a solution. */
  public Attribute asSolution() {
    return new Attribute(name, type.asSolution(), column, unit, formula, label, section, checks);
  }

  /** This attribute with other checks. */
  public Attribute checking(Checks others) {
    return new Attribute(name, type, column, unit, formula, label, section, others);
  }

  /** Why a value cannot be, if it has a point or an end outside {@code valid}. */
  public Optional<String> objection(Value value) {
    Type.Range valid = checks.valid();
    if (valid == null || !value.isKnown() || !(type instanceof Type.Ordered line)) {
      return Optional.empty();
    }
    Type.Range span = line.span(value);
    if (DoubleStream.of(span.low(), span.high())
        .filter(Double::isFinite)
        .allMatch(checks::allows)) {
      return Optional.empty();
    }
    String limits =
        Double.isInfinite(valid.high())
            ? "at least " + line.at(valid.low())
            : Double.isInfinite(valid.low())
                ? "at most " + line.at(valid.high())
                : "from " + line.at(valid.low()) + " to " + line.at(valid.high());
    return Optional.of(
        Texts.value(value) + " is not valid: it must be " + (limits + " " + unit).strip());
  }

  /**
   * Gives back a value that may be input.
   *
   * @throws InputException if it lies outside {@code valid}
   */
  public Value requireValid(Value value) {
    Optional<String> objection = objection(value);
    if (objection.isPresent()) {
      throw new InputException(objection.get() + ".");
    }
    return value;
  }

  /** Whether a value is new to a list that was inferred, or is a choice with such a one. */
  public boolean isNew(Value value) {
    if (value instanceof Value.OneOf set) {
      return set.points().stream().anyMatch(this::isNew);
    }
    return checks.inferred()
        && value instanceof Value.Point
        && type.listed().filter(listed -> listed.find(value.toString()).isEmpty()).isPresent();
  }

  /** This attribute as a problem may give it: a list that was inferred takes new values too. */
  public Attribute lenient() {
    return type instanceof Type.Category category && (checks.inferred() || category.open())
        ? new Attribute(
            name,
            new Type.Category(category.symbols(), true),
            column,
            unit,
            formula,
            label,
            section,
            new Checks(checks.required(), checks.valid(), checks.step(), true))
        : this;
  }
}
