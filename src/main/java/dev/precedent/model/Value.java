package dev.precedent.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.precedent.model.codecs.ValueJson;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an attribute holds: a known point, nothing known, or a region of points.
 *
 * <p>{@code toString} gives the spelling used in tables and on the command line.
 */
@JsonSerialize(using = ValueJson.Out.class)
@JsonDeserialize(using = ValueJson.In.class)
public sealed interface Value {
  /** Not measured. */
  Value UNKNOWN = new Unknown();

  /** Does not matter. */
  Value ANY = new Any();

  boolean isKnown();

  boolean isRegion();

  /**
   * A point as a {@code Double}, {@code String}, {@code Boolean}, list, place or content; else
   * null.
   */
  @Nullable Object plain();

  /** One value. */
  sealed interface Point extends Value permits Real, Symbol, Flag, Items, Place, Content {
    @Override
    default boolean isKnown() {
      return true;
    }

    @Override
    default boolean isRegion() {
      return false;
    }
  }

  /** Several values, of which any will do. */
  sealed interface Region extends Value {
    @Override
    default boolean isKnown() {
      return true;
    }

    @Override
    default boolean isRegion() {
      return true;
    }

    @Override
    default @Nullable Object plain() {
      return null;
    }
  }

  /**
   * The numbers from {@code min} to {@code max}, as the narrowest kind of value that holds them.
   */
  static Value between(double min, double max) {
    if (min == max) {
      return new Real(min);
    }
    return Double.isInfinite(min) && Double.isInfinite(max) ? ANY : new Interval(min, max);
  }

  /** One of these points, as the narrowest kind of value that holds them. */
  static Value oneOf(List<Value> points) {
    OneOf set = new OneOf(points);
    return set.points().size() == 1 ? set.points().get(0) : set;
  }

  /** Not measured; see {@link #UNKNOWN}. */
  record Unknown() implements Value {
    @Override
    public boolean isKnown() {
      return false;
    }

    @Override
    public boolean isRegion() {
      return false;
    }

    @Override
    public @Nullable Object plain() {
      return null;
    }

    @Override
    public String toString() {
      return "?";
    }
  }

  /** Every value; see {@link #ANY}. */
  record Any() implements Region {
    @Override
    public String toString() {
      return "*";
    }
  }

  /** A finite number. */
  record Real(double value) implements Point {
    public Real {
      if (!Double.isFinite(value)) {
        throw new InputException(value + " is not a finite number.");
      }
      value += 0.0; // -0.0 becomes 0.0, so that equal numbers are equal values
    }

    @Override
    public Object plain() {
      return value;
    }

    @Override
    public String toString() {
      return Numbers.exact(value);
    }
  }

  /** The value of a set or a list. The type of a set sorts its items, and has each once. */
  record Items(List<String> items) implements Point {
    public Items {
      items = List.copyOf(items);
    }

    /** A list keeps its order and its repeats; a set is sorted, with each item once. */
    public static Items of(Stream<String> items, boolean ordered) {
      return new Items((ordered ? items : items.distinct().sorted()).toList());
    }

    @Override
    public Object plain() {
      return items;
    }

    @Override
    public String toString() {
      return items.isEmpty() ? "[]" : String.join("; ", items);
    }
  }

  /** A point on the Earth, in degrees. */
  record Place(double lat, double lon) implements Point {
    public Place {
      if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) {
        throw new InputException(
            "latitude comes first, from -90 to 90; longitude is from -180 to 180.");
      }
      lat += 0.0;
      lon += 0.0;
    }

    @Override
    public Object plain() {
      return this;
    }

    @Override
    public String toString() {
      return Numbers.exact(lat) + ", " + Numbers.exact(lon);
    }
  }

  /** The dates or times between two, both included. An empty end is open. */
  record Period(String from, String to) implements Region {
    @Override
    public String toString() {
      return from + ".." + to;
    }
  }

  /** A value of a category, an ordinal or a string, or a date or a time in ISO 8601. */
  record Symbol(String value) implements Point {
    @Override
    public Object plain() {
      return value;
    }

    @Override
    public String toString() {
      return value;
    }
  }

  /** True or false. */
  record Flag(boolean value) implements Point {
    @Override
    public Object plain() {
      return value;
    }

    @Override
    public String toString() {
      return Boolean.toString(value);
    }
  }

  /** The numbers between two ends, both included. An infinite end is open. */
  record Interval(double min, double max) implements Region {
    public Interval {
      if (!(min <= max)) {
        throw new InputException("an interval's lower end must not be above its upper end.");
      }
    }

    @Override
    public String toString() {
      return end(min) + ".." + end(max);
    }

    private static String end(double number) {
      return Double.isFinite(number) ? Numbers.exact(number) : "";
    }
  }

  /** One of several points, kept in the order of their text. */
  record OneOf(List<Value> points) implements Region {
    public OneOf {
      if (points.isEmpty() || points.stream().anyMatch(point -> point.plain() == null)) {
        throw new InputException("a set needs one or more plain values.");
      }
      points = points.stream().distinct().sorted(Comparator.comparing(Value::toString)).toList();
    }

    @Override
    public String toString() {
      return points.stream().map(Value::toString).collect(joining("|"));
    }
  }
}
