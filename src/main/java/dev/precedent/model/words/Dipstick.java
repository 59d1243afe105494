package dev.precedent.model.words;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The grades of a test strip, which are written as neg, trace, + and ++, or as 1+ and 2+. */
public final class Dipstick {
  private static final List<Pattern> GRADES =
      Stream.of(
              "none|negative|neg|nil|-|0",
              "trace|tr|±|\\+/?-|\\(\\+\\)",
              "\\+|1\\+",
              "\\+{2}|2\\+",
              "\\+{3}|3\\+",
              "\\+{4}|4\\+")
          .map(Pattern::compile)
          .toList();

  private Dipstick() {}

  /** From 0 for negative. */
  public static Optional<Integer> grade(String text) {
    String word = Spelling.fold(text);
    return IntStream.range(0, GRADES.size())
        .filter(grade -> GRADES.get(grade).matcher(word).matches())
        .boxed()
        .findFirst();
  }

  /** Whether some values are such grades, and at least three different ones. */
  public static boolean isScale(List<String> values) {
    return values.stream().allMatch(value -> grade(value).isPresent())
        && values.stream().map(Dipstick::grade).distinct().count() > 2;
  }
}
