package dev.precedent.inference.readers;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.words.Dipstick;
import dev.precedent.model.words.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Graded words, such as none, mild, moderate and severe. */
final class GradeReader {
  /** Each line is a scale, from its least grade up; a bar parts the words of one grade. */
  private static final List<List<List<String>>> SCALES =
      """
      none, low|lo|l, below average|below normal|reduced, normal|norm|medium|moderate|mid|med|average|m|n, above average|above normal|borderline, elevated|raised, high|hi|h, urgent, critical|extreme
      none|no|absent|nil|negative|neg|normal, trace|minimal|negligible, slight, mild|minor|light|low|weak|little, moderate|medium|med|mid|intermediate|mod, marked|major|heavy|strong|high|significant, severe|serious, critical|extreme|profound, catastrophic|fatal
      none, tiny|xs, small|s, medium|med|mid|m, large|big|l, huge|xl|extra large, xxl
      terrible, bad, poor, fair, average|ok|okay|acceptable|adequate|satisfactory, good, excellent|great, outstanding
      never|none, rarely|seldom|rare, occasionally|occasional, sometimes, often|frequently|frequent, usually, always|constant|constantly
      never, yearly|annually, quarterly, monthly, weekly, daily, hourly
      strongly disagree, disagree, somewhat disagree, neutral|undecided, somewhat agree, agree, strongly agree
      dissatisfied|unsatisfied, neutral, satisfied
      freezing, cold, cool, normal|mild|moderate, warm, hot
      slow, normal|medium|moderate, fast
      short, normal|medium|average, long|tall
      underweight, normal|normal weight, overweight, obese
      infant, child, adolescent|teen|teenager, young|young adult, adult, middle aged|middle, old|elderly|senior
      none|no, partial, complete|total|full
      0, i, ii, iii, iv, v, vi
      keine|kein, leicht|gering|niedrig, mittel|mäßig, schwer|stark|hoch, kritisch
      """
          .lines()
          .map(
              line ->
                  Stream.of(line.split(", ", -1))
                      .map(grade -> List.of(grade.split("\\|", -1)))
                      .toList())
          .toList();

  private static final Pattern STRONGER =
      Pattern.compile("(?:(extremely |critical(?:ly)? )|very |v\\.? ?|sehr )(.{3,})");
  private static final Pattern STAGE =
      Pattern.compile(
          "(?:(?:stage|grade|class|level|phase|nyha|asa)"
              + " ?)?(0|[iv]+)([a-d])?|(?:stage|grade|level|nyha|asa) ?(\\d)([a-d])?");
  private static final Pattern KIND = Pattern.compile("(.* )?(type|group|category|zone|site)");
  private static final int MOST = 20;

  private GradeReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    if (column.solution() || column.profile().spellings().count() > 3 * MOST) {
      return Optional.empty();
    }
    // Here "none" and "-" may be grades, where other words for missing are not.
    List<String> lowest =
        column.profile().spellings().filter(cell -> cell.matches("(?i)none|-")).limit(1).toList();
    List<String> values = CategoryReader.grades(column);
    List<String> all = Stream.concat(values.stream(), lowest.stream()).toList();
    if (Dipstick.isScale(all)) {
      // Its spellings are one value each, however they are mixed.
      Map<Integer, String> grades = new TreeMap<>();
      all.forEach(value -> grades.putIfAbsent(Dipstick.grade(value).orElseThrow(), value));
      return Optional.of(
          new ColumnReading(new Type.Ordinal(new Symbols(List.copyOf(grades.values())))));
    }
    boolean letters = values.stream().allMatch(value -> value.matches("(?i)[iv]+|\\p{L}"));
    return letters && column.isNamed(KIND)
        ? Optional.empty()
        : inOrder(Stream.concat(lowest.stream(), values.stream()).toList())
            .or(() -> inOrder(values))
            .filter(ordered -> ordered.size() > 2)
            .map(ordered -> new ColumnReading(new Type.Ordinal(new Symbols(ordered))));
  }

  /** Empty unless all are different grades of one scale. */
  static Optional<List<String>> inOrder(List<String> values) {
    if (Dipstick.isScale(values)
        && values.stream().map(Dipstick::grade).distinct().count() == values.size()) {
      return Optional.of(
          values.stream()
              .sorted(Comparator.comparing(value -> Dipstick.grade(value).orElseThrow()))
              .toList());
    }
    for (List<List<String>> scale : SCALES) {
      Map<Double, String> ranked = new TreeMap<>();
      values.forEach(
          value ->
              rank(Spelling.fold(value).replaceAll("(?<=\\p{L})[_-](?=\\p{L})", " "), scale)
                  .ifPresent(rank -> ranked.put(rank, value)));
      if (ranked.size() == values.size()) {
        return Optional.of(List.copyOf(ranked.values()));
      }
    }
    return Optional.empty();
  }

  private static OptionalDouble rank(String word, List<List<String>> scale) {
    OptionalDouble plain = place(word, scale);
    Matcher stronger = STRONGER.matcher(word);
    Matcher stage = STAGE.matcher(word);
    String[] both = word.split(" to |/| ", -1);
    if (plain.isPresent()) {
      return plain;
    } else if (stronger.matches()) {
      double step = stronger.group(1) == null ? 0.3 : 0.4;
      return place(stronger.group(2), scale).stream()
          .map(at -> at + (2 * at < scale.size() - 1 ? -step : step))
          .findFirst();
    } else if (stage.matches() && place("iv", scale).isPresent()) {
      String letter = requireNonNullElse(stage.group(2), requireNonNullElse(stage.group(4), "`"));
      return (stage.group(1) == null
              ? OptionalDouble.of(Integer.parseInt(stage.group(3)))
              : place(stage.group(1), scale))
          .stream().map(at -> at + (letter.charAt(0) - '`') / 10.0).findFirst();
    }
    // Such as "mild to moderate".
    return both.length == 2
            && place(both[0], scale).isPresent()
            && place(both[1], scale).isPresent()
        ? OptionalDouble.of(
            (place(both[0], scale).orElseThrow() + place(both[1], scale).orElseThrow()) / 2 + 0.01)
        : OptionalDouble.empty();
  }

  private static OptionalDouble place(String word, List<List<String>> scale) {
    return IntStream.range(0, scale.size())
        .filter(grade -> scale.get(grade).contains(word))
        .asDoubleStream()
        .findFirst();
  }
}
