package dev.precedent.model.words;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.Content;
import dev.precedent.model.Graph;
import dev.precedent.model.Numbers;
import dev.precedent.model.Pairing;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** How values, scores and times read in output for people. */
public final class Texts {
  /** A stored number is shown whole; one that is longer than this was computed, and is rounded. */
  private static final int EXACT_CHARS = 10;

  private static final int BRIEF_CHARS = 80;

  private Texts() {}

  public static String value(Value value) {
    if (value instanceof Content content) {
      return content.brief();
    } else if (value instanceof Value.OneOf set && set.points().get(0) instanceof Content) {
      return set.points().stream().map(Texts::value).collect(joining("|"));
    } else if (value instanceof Value.Interval span) {
      return DoubleStream.of(span.min(), span.max())
          .mapToObj(end -> Double.isFinite(end) ? value(new Value.Real(end)) : "")
          .collect(joining(".."));
    }
    return value instanceof Value.Real real ? number(real.value()) : value.toString();
  }

  /** The same, but a long set or list is only counted. */
  public static String brief(Value value) {
    return value instanceof Value.Items all
            && all.items().size() > 1
            && value.toString().length() > BRIEF_CHARS
        ? Spelling.count(all.items().size(), "item")
        : value(value);
  }

  /** A number as it is or, if it was computed, to three digits or to a whole one. */
  public static String number(double number) {
    String text = Numbers.exact(number);
    if (text.length() <= EXACT_CHARS) {
      return text;
    }
    return Numbers.exact(
        Math.abs(number) >= 100 ? Math.rint(number) : Numbers.significant(number, 3));
  }

  public static String values(@Nullable Values values) {
    return values == null
        ? ""
        : values.known().entrySet().stream()
            .map(entry -> entry.getKey() + "=" + brief(entry.getValue()))
            .collect(joining(" "));
  }

  /** Two words with what they add to a score, or two nodes. */
  public static String pairing(Pairing pair, AttributeScore of) {
    if (of.query() instanceof Graph asked && of.stored() instanceof Graph held) {
      return asked.describe(pair.query())
          + (pair.score() == 1 ? " = " : " ~ ")
          + held.describe(pair.stored());
    }
    String words =
        pair.query().isEmpty()
            ? "(learned topics)"
            : pair.query().equalsIgnoreCase(pair.stored())
                ? pair.query()
                : pair.query() + " ~ " + pair.stored();
    return words + String.format(Locale.ROOT, " %.2f", pair.score());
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
