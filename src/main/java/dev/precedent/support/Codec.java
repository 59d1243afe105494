package dev.precedent.support;

import java.util.function.Function;

/** How objects of one type are kept as bytes. */
public interface Codec<T> {
  void write(T value, BytesOut out);

  T read(BytesIn in);

  /** One that keeps each object as a text. */
  static <T> Codec<T> asText(Function<T, String> writing, Function<String, T> reading) {
    return new Codec<>() {
      @Override
      public void write(T value, BytesOut out) {
        out.text(writing.apply(value));
      }

      @Override
      public T read(BytesIn in) {
        return reading.apply(in.text());
      }
    };
  }
}
