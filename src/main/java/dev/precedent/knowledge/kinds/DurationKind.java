package dev.precedent.knowledge.kinds;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Measure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The type {@code duration}: a number of the attribute's unit, which may be written as {@code
 * 36:20}, {@code 1 h 30 min} or {@code PT1H30M}.
 *
 * @param number what it is declared, compared and averaged as
 */
record DurationKind(NumberKind number) implements Kind {
  private static final String NUMERAL = "\\d[\\d.,]*+|[.,]\\d++";

  /** Hours and minutes, and perhaps seconds; or a number and its unit. */
  private static final Pattern PART =
      Pattern.compile(
          "\\G[\\s,]*+(?:and )?(?:(\\d++):([0-5]\\d)(?::([0-5]\\d(?:[.,]\\d++)?))?(?:\\s*+h\\b)?|("
              + NUMERAL
              + ")\\s*+(\\p{L}++)\\.?)");

  private static final Pattern ISO =
      Pattern.compile("(?i)P(?=.*\\d)((?:[\\d.,]++[YMWD])*+)(?:T((?:[\\d.,]++[HMS])++))?");

  private static final Pattern LIMIT = Pattern.compile("[<>≤≥]=? ?\\d.*");

  /** Those of a fixed length, the longest first. */
  private enum Unit {
    WK("604800", "w|wks?|weeks?"),
    D("86400", "d|days?"),
    H("3600", "h|hrs?|hours?"),
    MIN("60", "m|mins?|minutes?"),
    S("1", "s|secs?|seconds?"),
    MS("0.001", "ms");

    private final BigDecimal seconds;
    private final Pattern spellings;

    Unit(String seconds, String spellings) {
      this.seconds = new BigDecimal(seconds);
      this.spellings = Pattern.compile(spellings, Pattern.CASE_INSENSITIVE);
    }

    static Optional<Unit> find(String word) {
      return Stream.of(values()).filter(each -> each.spellings.matcher(word).matches()).findFirst();
    }

    static Unit of(String word) {
      return find(word)
          .orElseThrow(
              () ->
                  new InputException(
                      Spelling.quote(word)
                          + " is no unit of a duration. Use s, min, h or d; months and years differ"
                          + " in length."));
    }
  }

  static Type declare(Declaration entry) {
    Optional<Yaml> named = entry.allow("range", "valid", "scale", "missing").entry().find("unit");
    Unit unit = named.map(given -> given.at("", () -> Unit.of(given.text()))).orElse(Unit.H);
    return NumberKind.scaled(
        TypeName.DURATION,
        entry.range(end -> end.at("", () -> read(end.text(), unit, Conventions.PLAIN))),
        entry.entry());
  }

  @Override
  public String unit(String named) {
    return Unit.find(named)
        .orElse(isMinutesAndSeconds(named) ? Unit.MIN : Unit.H)
        .name()
        .toLowerCase(Locale.ROOT);
  }

  @Override
  public List<String> declaration() {
    return number.declaration();
  }

  @Override
  public Value read(CellText cell) {
    Unit unit = Unit.of(cell.attribute().unit());
    String columnUnit = cell.conventions().unit();
    if (isMinutesAndSeconds(
            columnUnit.isEmpty() ? UnitHeader.of(cell.attribute().column()).unit() : columnUnit)
        && cell.text().matches("\\d+:[0-5]\\d([.,]\\d+)?")) {
      return new Value.Real(
          read(cell.text().replace(":", " min ") + " s", unit, cell.conventions()));
    } else if (Unit.find(columnUnit).isPresent() && Numbers.read(cell.text()).isNumber()) {
      return new Value.Real(read(cell.text() + " " + columnUnit, unit, cell.conventions()));
    } else if (cell.text().matches("\\d[\\d.,]* ?(-|–|to) ?\\d[\\d.,]* ?\\p{L}+")) {
      return read(
          new CellText(
              cell.attribute(),
              cell.text().replaceFirst(" ?(-|–|to) ?", ".."),
              cell.conventions(),
              cell.content()));
    } else if (LIMIT.matcher(cell.text()).matches()) {
      double limit = read(cell.text().replaceFirst("^\\W+", ""), unit, cell.conventions());
      return cell.text().matches("[<≤].*")
          ? Value.between(Double.NEGATIVE_INFINITY, limit)
          : Value.between(limit, Double.POSITIVE_INFINITY);
    }
    List<String> parts = CellText.pieces(cell.text()).filter(part -> !part.equals("0")).toList();
    long bare = parts.stream().filter(part -> Numbers.read(part).isNumber()).count();
    if (bare == 0 || bare == parts.size()) {
      return cell.numbers(text -> read(text, unit, cell.conventions()));
    }
    // In 1..2 h, the last unit is that of all.
    Matcher last = PART.matcher(parts.get(parts.size() - 1));
    if (bare < parts.size() - 1 || !last.matches() || last.group(5) == null) {
      throw new InputException(
          "give each duration in " + Spelling.quote(cell.text()) + " its unit.");
    }
    return cell.numbers(
        text ->
            read(
                Numbers.read(text).isNumber() ? text + " " + last.group(5) : text,
                unit,
                cell.conventions()));
  }

  /** With its unit, so that the file means the same to a domain that has another. */
  @Override
  public String write(Attribute attribute, Value value) {
    return value.toString().replaceAll("(?<=\\d)(?=\\.\\.|\\||$)", " " + attribute.unit());
  }

  @Override
  public String ofHours(Attribute attribute, String number) {
    return Numbers.unambiguous(Math.round(Double.parseDouble(number) * 3_600_000) / 1000.0) + " s";
  }

  @Override
  public Stream<String> numerals(String cell) {
    return Stream.of(cell.split("\\.\\.|[^\\d.,]++", -1)).filter(part -> !part.endsWith(","));
  }

  @Override
  public Measure usualMeasure() {
    return number.usualMeasure();
  }

  @Override
  public Measure measure(Yaml given) {
    return number.measure(given);
  }

  @Override
  public Appearance appearance() {
    return new Appearance(
        Double.class,
        Map.of("anyOf", List.of(Appearance.NUMBER, Appearance.STRING)),
        "text",
        "1:30, 90 min or 2 d");
  }

  private static boolean isMinutesAndSeconds(String unit) {
    return unit.matches("(?i)(mm?|min):(ss?|sec)");
  }

  /** Decimal arithmetic, so that all spellings of one duration give the very same number. */
  private static double read(String text, Unit unit, Conventions conventions) {
    if (Numbers.read(text).isNumber()) {
      return NumberKind.number(text, text, conventions);
    }
    String size =
        text.replaceFirst("^[-−+]\\s*", "").replaceFirst("^(\\d+) ?h ?([0-5]\\d)$", "$1:$2");
    Matcher iso = ISO.matcher(size);
    BigDecimal seconds =
        iso.matches()
            ? seconds(
                iso.group(1).replaceAll("(?i)M", "months").replaceAll("(?i)Y", "years")
                    + requireNonNullElse(iso.group(2), ""),
                text,
                Conventions.marked(size.contains(",") ? Numbers.Mark.COMMA : Numbers.Mark.POINT))
            : seconds(size, text, conventions);
    return seconds.divide(unit.seconds, MathContext.DECIMAL128).doubleValue()
        * (text.matches("[-−].*") ? -1 : 1);
  }

  /** The sum of some parts, each of a shorter unit than the one before. */
  private static BigDecimal seconds(String parts, String whole, Conventions conventions) {
    BigDecimal sum = BigDecimal.ZERO;
    Matcher part = PART.matcher(parts);
    int end = 0;
    EnumSet<Unit> left = EnumSet.allOf(Unit.class);
    while (part.find()) {
      boolean clock = part.group(1) != null;
      Unit unit = clock ? Unit.H : Unit.of(part.group(5));
      if (!left.contains(unit)) {
        break;
      }
      left.removeAll(EnumSet.range(Unit.WK, clock ? Unit.MS : unit));
      sum =
          sum.add(
              clock
                  ? new BigDecimal(part.group(1))
                      .multiply(Unit.H.seconds)
                      .add(new BigDecimal(part.group(2)).multiply(Unit.MIN.seconds))
                      .add(new BigDecimal(requireNonNullElse(part.group(3), "0").replace(',', '.')))
                  : BigDecimal.valueOf(NumberKind.number(part.group(4), whole, conventions))
                      .multiply(unit.seconds));
      end = part.end();
    }
    if (end == 0 || end < parts.length()) {
      throw new InputException(
          Spelling.quote(whole)
              + " is not a duration. Write it as 36:20, 90 min, 1 h 30 min, 2 d or PT1H30M.");
    }
    return sum;
  }
}
