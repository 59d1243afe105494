package dev.precedent.model;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** How values, scores and times read in output for people. */
public final class Texts {
  /** A stored number is shown whole; one that is longer than this was computed, and is rounded. */
  private static final int EXACT_CHARS = 10;

  private Texts() {}

  public static String value(Value value) {
    if (value instanceof Value.Interval span) {
      return DoubleStream.of(span.min(), span.max())
          .mapToObj(end -> Double.isFinite(end) ? value(new Value.Real(end)) : "")
          .collect(joining(".."));
    }
    String text = value.toString();
    return value instanceof Value.Real real && text.length() > EXACT_CHARS
        ? Numbers.rounded(real.value())
        : text;
  }

  public static String values(@Nullable Values values) {
    return values == null
        ? ""
        : values.known().entrySet().stream()
            .map(entry -> entry.getKey() + "=" + value(entry.getValue()))
            .collect(joining(" "));
  }

  /** Three decimals; only what is identical shows as 1. */
  public static String score(double score) {
    return String.format(Locale.ROOT, "%.3f", score < 1 ? Math.min(score, 0.999) : score);
  }

  public static String percent(@Nullable Double fraction) {
    return fraction == null ? "-" : Numbers.percent(fraction);
  }

  public static String time(@Nullable String iso) {
    return iso == null ? "" : iso.substring(0, "2000-01-01T00:00".length()).replace('T', ' ');
  }
}
