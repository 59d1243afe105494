package dev.precedent.model;

import dev.precedent.model.codecs.GraphJson;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import org.jspecify.annotations.Nullable;

/** The types whose points are {@link Content}. */
public sealed interface ContentType extends Type {
  /** A type whose points are sequences of numbers. */
  sealed interface Sequential extends ContentType {
    /** How many numbers each has; null for any number of them. */
    @Nullable Integer length();

    /** The value as a sequence of the right length. */
    default Sequence sequence(Value value) {
      if (!(value instanceof Sequence sequence)) {
        throw new InputException(
            Spelling.quote(value.toString())
                + " is no "
                + keyword()
                + ". Give a list of numbers, such as [1, 2.5, 3].");
      }
      Integer length = length();
      if (length != null && length != sequence.getLength()) {
        throw new InputException(
            "the %s is ragged: it has %s, and its length is %d."
                .formatted(keyword(), sequence.brief(), length));
      }
      return sequence;
    }
  }

  /** Readings at even steps, such as a sensor's trace. The range is that of one reading. */
  record Series(@Nullable Range range, @Override @Nullable Integer length) implements Sequential {
    @Override
    public TypeName name() {
      return TypeName.SERIES;
    }

    @Override
    public Value point(Value value) {
      return sequence(value);
    }
  }

  /** A point in a space of so many dimensions, such as an embedding. */
  record Vector(@Override @Nullable Integer length) implements Sequential {
    @Override
    public TypeName name() {
      return TypeName.VECTOR;
    }

    @Override
    public Value point(Value value) {
      return sequence(value);
    }
  }

  /** A {@link Graph}. */
  record Structure() implements ContentType {
    @Override
    public TypeName name() {
      return TypeName.GRAPH;
    }

    @Override
    public Value point(Value value) {
      return value instanceof Graph ? value : GraphJson.parse(value.toString());
    }
  }

  /** A {@link Picture}. */
  record Image() implements ContentType {
    @Override
    public TypeName name() {
      return TypeName.IMAGE;
    }

    @Override
    public Value point(Value value) {
      return value instanceof Picture ? value : Picture.parse(value.toString());
    }
  }
}
