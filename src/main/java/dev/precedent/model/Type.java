package dev.precedent.model;

import dev.precedent.model.codecs.ItemText;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.codecs.Places;
import dev.precedent.model.codecs.Ticks;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that an attribute can take. */
public sealed interface Type
    permits Type.Ordered,
        Type.Category,
        Type.Bool,
        Type.ShortText,
        Type.Prose,
        Type.Tags,
        Type.Location,
        ContentType {
  TypeName name();

  /** The word for this type in {@code domain.yaml}. */
  default String keyword() {
    return name().toString();
  }

  /**
   * Gives a point as this type spells it.
   *
   * @throws InputException if the type has no such point
   */
  Value point(Value value);

  /** Gives any value as this type spells it, or refuses it as {@link #point} does. */
  default Value fit(Value value) {
    if (!value.isKnown() || value instanceof Value.Any) {
      return value;
    } else if (value instanceof Value.OneOf set) {
      return Value.oneOf(set.points().stream().map(this::point).toList());
    }
    return value.isRegion() && this instanceof Ordered ordered
        ? ordered.interval(value)
        : point(value);
  }

  /** The values of a category or an ordinal, or the items of a set. */
  default Optional<Symbols> listed() {
    if (this instanceof Tags tags) {
      return tags.member().listed();
    } else if (this instanceof Ordinal ordinal) {
      return Optional.of(ordinal.symbols());
    }
    return this instanceof Category category ? Optional.of(category.symbols()) : Optional.empty();
  }

  /**
   * Whether one value holds all of another, where a test tells that of two unordered points. "Any"
   * holds even the unknown.
   */
  default boolean holds(Value wide, Value narrow, BiPredicate<Value, Value> above) {
    if (wide.equals(narrow) || wide instanceof Value.Any) {
      return true;
    } else if (!wide.isKnown() || !narrow.isKnown() || narrow instanceof Value.Any) {
      return false;
    } else if (narrow instanceof Value.OneOf set) {
      return set.points().stream().allMatch(point -> holds(wide, point, above));
    } else if (wide instanceof Value.OneOf set) {
      return set.points().stream().anyMatch(point -> holds(point, narrow, above));
    } else if (this instanceof Ordered line) {
      return line.span(wide).low() <= line.span(narrow).low()
          && line.span(narrow).high() <= line.span(wide).high();
    }
    return above.test(wide, narrow);
  }

  /** Whether a point is a mere value, where a text, a series, a graph or a picture has parts. */
  default boolean isPlain() {
    return !(this instanceof Prose || this instanceof ContentType);
  }

  /** This type as a solution has it. */
  default Type asSolution() {
    return this;
  }

  /** Whether a solution of this type has parts: the items of a set or a list, or a text's words. */
  default boolean isComposite() {
    return this instanceof Tags || this instanceof Prose;
  }

  /** Whether it is a string, a text or an open category. */
  default boolean takesAnyText() {
    return this instanceof ShortText
        || this instanceof Prose
        || (this instanceof Category category && category.open());
  }

  /** A type whose points lie on a line. */
  sealed interface Ordered extends Type {
    /** Where a point lies: a number itself, an ordinal's place, a date's day, a time's hour. */
    double position(Value point);

    /** The point at a position, or nearest to it. */
    Value at(double position);

    /** The declared span of positions, if there is one. */
    @Nullable Range range();

    /** The value that holds all positions between two, of which either may be infinite. */
    Value between(double low, double high);

    /** An interval as this type spells it. */
    default Value interval(Value value) {
      if (!(value instanceof Value.Period period)) {
        return value instanceof Value.Interval && this instanceof Numeric ? value : point(value);
      }
      double low =
          period.from().isEmpty()
              ? Double.NEGATIVE_INFINITY
              : position(point(new Value.Symbol(period.from())));
      double high =
          period.to().isEmpty()
              ? Double.POSITIVE_INFINITY
              : position(point(new Value.Symbol(period.to())));
      if (low > high) {
        throw new InputException("an interval's lower end must not be above its upper end.");
      }
      return between(low, high);
    }

    /** The least and greatest position of a known value. */
    default Range span(Value value) {
      if (value instanceof Value.Point) {
        double position = position(value);
        return new Range(position, position);
      } else if (value instanceof Value.Interval interval) {
        return new Range(interval.min(), interval.max());
      } else if (value instanceof Value.OneOf set) {
        var positions = set.points().stream().mapToDouble(this::position).summaryStatistics();
        return new Range(positions.getMin(), positions.getMax());
      }
      Value.Period period = value instanceof Value.Period given ? given : new Value.Period("", "");
      return new Range(
          period.from().isEmpty()
              ? Double.NEGATIVE_INFINITY
              : position(new Value.Symbol(period.from())),
          period.to().isEmpty()
              ? Double.POSITIVE_INFINITY
              : position(new Value.Symbol(period.to())));
    }
  }

  /** A span of positions. Values outside an attribute's range are allowed. */
  record Range(double low, double high) {
    public double width() {
      return high - low;
    }

    public double clamp(double position) {
      return Math.max(low, Math.min(high, position));
    }
  }

  /**
   * A number, or whatever else is held as one and only spelt otherwise. A logarithmic one is
   * compared by ratios.
   */
  record Numeric(@Override TypeName name, @Override @Nullable Range range, boolean logarithmic)
      implements Ordered {
    /** One that is compared by differences. */
    public Numeric(TypeName name, @Nullable Range range) {
      this(name, range, false);
    }

    /** A plain number. */
    public Numeric(@Nullable Range range) {
      this(TypeName.NUMBER, range);
    }

    @Override
    public Value point(Value value) {
      if (value instanceof Value.Real) {
        return value;
      }
      throw new InputException(Spelling.quote(value.toString()) + " is not a number.");
    }

    @Override
    public double position(Value point) {
      return ((Value.Real) point).value();
    }

    @Override
    public Value at(double position) {
      return new Value.Real(position);
    }

    @Override
    public Value between(double low, double high) {
      return Value.between(low, high);
    }
  }

  /** A date, a time of day, or both, held as its text in ISO 8601. */
  record Moment(Moments.Kind kind, @Override @Nullable Range range) implements Ordered {
    @Override
    public TypeName name() {
      return TypeName.valueOf(kind.name());
    }

    @Override
    public Value point(Value value) {
      return new Value.Symbol(Moments.iso(value.toString(), kind, Optional::empty));
    }

    @Override
    public double position(Value point) {
      return kind.position(point.toString());
    }

    @Override
    public Value at(double position) {
      return new Value.Symbol(kind.format(position));
    }

    @Override
    public Value between(double low, double high) {
      if (low == high || (Double.isInfinite(low) && Double.isInfinite(high))) {
        return low == high ? at(low) : Value.ANY;
      }
      return new Value.Period(
          Double.isFinite(low) ? kind.format(low) : "",
          Double.isFinite(high) ? kind.format(high) : "");
    }
  }

  /** One of some values in order. */
  record Ordinal(Symbols symbols) implements Ordered {
    @Override
    public TypeName name() {
      return TypeName.ORDINAL;
    }

    @Override
    public Value point(Value value) {
      return symbols.require(value.toString());
    }

    @Override
    public double position(Value point) {
      return symbols.indexOf(point.toString());
    }

    @Override
    public Value at(double position) {
      return symbols.value((int) Math.round(range().clamp(position)));
    }

    @Override
    public Range range() {
      return new Range(0, symbols.names().size() - 1);
    }

    @Override
    public Value between(double low, double high) {
      return Value.oneOf(
          IntStream.rangeClosed((int) range().clamp(low), (int) range().clamp(high))
              .mapToObj(symbols::value)
              .toList());
    }
  }

  /** One of some unordered values; an open category also takes values that are not listed. */
  record Category(Symbols symbols, boolean open) implements Type {
    @Override
    public TypeName name() {
      return TypeName.CATEGORY;
    }

    @Override
    public Value point(Value value) {
      return open
          ? symbols.find(value.toString()).orElseGet(() -> new Value.Symbol(value.toString()))
          : symbols.require(value.toString());
    }
  }

  /** True or false. */
  record Bool() implements Type {
    @Override
    public TypeName name() {
      return TypeName.BOOLEAN;
    }

    @Override
    public Value point(Value value) {
      return value instanceof Value.Flag
          ? value
          : new Value.Flag(
              Ticks.truth(value.toString())
                  .orElseThrow(
                      () ->
                          new InputException(
                              Spelling.quote(value.toString()) + " is neither yes nor no.")));
    }
  }

  /** A short text, such as a name or a part number, that is compared by its spelling. */
  record ShortText() implements Type {
    @Override
    public TypeName name() {
      return TypeName.STRING;
    }

    @Override
    public Value point(Value value) {
      if (value.toString().length() > Limits.STRING_CHARS) {
        throw new InputException(
            "a string may have " + Spelling.count(Limits.STRING_CHARS, "character") + " at most.");
      }
      return new Value.Symbol(value.toString());
    }
  }

  /** Free text, such as a technician's note, that is compared by its terms. */
  record Prose(String language) implements Type {
    /** The language, unless an attribute names another. */
    public static final String ENGLISH = "english";

    @Override
    public TypeName name() {
      return TypeName.TEXT;
    }

    @Override
    public Value point(Value value) {
      if (value.toString().length() > Limits.CELL_CHARS) {
        throw new InputException(
            "a text may have " + Spelling.count(Limits.CELL_CHARS, "character") + " at most.");
      }
      return value instanceof Value.Symbol ? value : new Value.Symbol(value.toString());
    }
  }

  /** Any number of a category's values at once. */
  record Tags(Category member, Form form) implements Type {
    /** What is kept of the items as they were given. */
    public enum Form {
      /** A problem's set. An item that is not listed is held in lower case. */
      FINDINGS,
      /** A solution's set, whose items keep their letter case. */
      SET,
      /** A list: its items keep their order too, and may repeat. */
      LIST
    }

    /** A problem's set. */
    public Tags(Category member) {
      this(member, Form.FINDINGS);
    }

    public boolean isOrdered() {
      return form == Form.LIST;
    }

    @Override
    public TypeName name() {
      return isOrdered() ? TypeName.LIST : TypeName.SET;
    }

    @Override
    public Type asSolution() {
      return isOrdered() ? this : new Tags(member, Form.SET);
    }

    @Override
    public Value point(Value value) {
      List<String> items =
          value instanceof Value.Items given ? given.items() : split(value.toString());
      if (items.size() > Limits.SET_ITEMS) {
        throw new InputException(
            "a " + name() + " may have " + Spelling.count(Limits.SET_ITEMS, "item") + " at most.");
      }
      Stream<String> held =
          items.stream().map(Spelling::clean).filter(item -> !item.isEmpty()).map(this::item);
      return Value.Items.of(held, isOrdered());
    }

    /** An item as it is held. */
    public String item(String text) {
      Optional<? extends Value> listed =
          member.symbols().names().isEmpty() ? Optional.empty() : member.symbols().find(text);
      if (listed.isPresent()) {
        return listed.get().toString();
      } else if (form != Form.FINDINGS && text.endsWith("]")) {
        Item item = Item.parse(text);
        return item.named(member.point(new Value.Symbol(item.name())).toString()).toString();
      }
      return !member.open()
          ? member.point(new Value.Symbol(text)).toString()
          : form == Form.FINDINGS ? text.toLowerCase(Locale.ROOT) : text;
    }

    private List<String> split(String text) {
      // A solution's items may have commas, where something else parts them.
      boolean commas =
          form == Form.FINDINGS || (form == Form.SET && !ItemText.STEPS.matcher(text).find());
      return member.symbols().find(text).isPresent()
          ? List.of(text)
          : ItemText.split(text, commas ? ItemText.MEMBERS : ItemText.STEPS);
    }
  }

  /** A point on the Earth. */
  record Location() implements Type {
    @Override
    public TypeName name() {
      return TypeName.LOCATION;
    }

    @Override
    public Value point(Value value) {
      return value instanceof Value.Place ? value : Places.read(value.toString());
    }
  }
}
