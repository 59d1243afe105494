package dev.precedent.model.codecs;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A number with what laboratories and workshops write around it: {@code <0.5}, {@code 3-5}, {@code
 * 60+}, {@code $12}, {@code 101.3 °F}, {@code 6.2 H}, {@code 5 ± 0.2} or {@code 1 1/2 in}.
 *
 * @param low the numeral at which it begins; empty if it is open below
 * @param high the numeral at which it ends; empty if it is open above
 * @param suffix a unit, a flag or both; or nothing
 * @param qualified whether it has a flag in front, a tolerance, or a word such as "about"
 */
public record NumberText(String low, String high, String suffix, boolean qualified) {
  private static final int LONGEST = 80;
  private static final String NUMERAL =
      "[-+−]?(?:\\d++(?:[.,]\\d++|['’ ]\\d{3}(?!\\d))*+|[.,]\\d++)(?:[eE][-+]?\\d++)?";
  private static final String FLAG =
      "(?:HH?|LL?|\\*{1,3}|!{1,3}|[↑↓]{1,2}|(?i:high|low|hi|lo|critical))";
  private static final String CURRENCY = "\\p{Sc}|USD|EUR|GBP|CHF";
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<qualifier>(?i:~|≈|ca\\.?|approx\\.?|about)|"
              + FLAG
              + " |[*↑↓])? ?(?i:(?<below><=?|=<|[≤⩽]|under|below|less than|up"
              + " to|lt-)|(?<above>>=?|=>|[≥⩾]|over|above|more than|gt-))? ?"
              + "(?:(?<sign>[-−])?(?<currency>"
              + CURRENCY
              + ") ?)?(?:(?:(?<whole>\\d{1,6})["
              + " -])?(?<share>\\d\\d?)[/⁄](?<parts>[2348]|16|32|64)(?!\\d)|(?<first>"
              + NUMERAL
              + "))"
              + "(?: ?(?<between>[^\\d\\s]{1,8}?)?? ?(?:[-–—]|to) ?(?:"
              + CURRENCY
              + ")?(?<second>"
              + NUMERAL
              + ")"
              + "| ?(?<tolerance>±|\\+/-) ?"
              + NUMERAL
              + "(?: ?%)?)? ?(?<suffix>.*?) ?(?i:(?<more>\\+|(?:or |and"
              + " )?(?:more|over|older|above|up))|(?<less>(?:or|and)"
              + " (?:less|under|younger|below)))?");
  private static final Pattern VULGAR = Pattern.compile("(\\d?)([¼-¾⅛-⅞])");
  private static final Pattern LEDGER =
      Pattern.compile("(\\d[\\d.,]*+)-|\\((\\p{Sc}? ?\\d[\\d.,]*+ ?[\\p{Sc}%]?)\\)");
  private static final Pattern COMPOUND =
      Pattern.compile(
          "(\\d{1,6}) ?(\\p{L}{1,6}|['′’]) ?(\\d{1,4}(?:\\.\\d{1,4})?) ?(\\p{L}{1,7}|[\"″])");
  private static final Pattern FLAGS =
      Pattern.compile("(?:^|\\s|(?=[(\\[*!↑↓]))[(\\[]?" + FLAG + "[)\\]]?(?=$|\\s)");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?:[\\p{L}\\p{Sc}°º%‰\"″/]|[x×]?10[\\^*eE⁰¹²³⁴-⁹])[^\\s,;:()]{0,19}(?: (?:per"
              + " )?\\p{L}{1,10})?|1/\\p{L}+");

  public static Optional<NumberText> of(String cell) {
    Matcher parts = PARTS.matcher(cell.length() > LONGEST ? "" : plain(cell));
    if (!parts.matches()) {
      return Optional.empty();
    }
    String first =
        parts.group("first") == null
            ? fraction(parts)
            : (parts.group("sign") == null ? "" : "-") + parts.group("first");
    String second = requireNonNullElse(parts.group("second"), first);
    String suffix =
        (requireNonNullElse(parts.group("currency"), "") + " " + parts.group("suffix")).strip();
    boolean plus = suffix.startsWith("+ ");
    boolean upTo = parts.group("below") != null || parts.group("less") != null;
    boolean from = parts.group("above") != null || parts.group("more") != null || plus;
    NumberText read =
        new NumberText(
            upTo ? "" : first,
            from ? "" : second,
            plus ? suffix.substring(2) : suffix,
            parts.group("qualifier") != null || parts.group("tolerance") != null);
    boolean sound =
        Numbers.read(first).isNumber()
            && Numbers.read(second).isNumber()
            && !(upTo && from)
            && (parts.group("second") == null || !(upTo || from || parts.group("first") == null))
            && (parts.group("between") == null || parts.group("between").equals(read.unit()))
            && (read.unit().isEmpty() || UNIT.matcher(read.unit()).matches());
    return sound ? Optional.of(read) : Optional.empty();
  }

  public boolean isPoint() {
    return low.equals(high);
  }

  /** The suffix without any flag. */
  public String unit() {
    return suffix.isEmpty() ? "" : FLAGS.matcher(suffix).replaceAll("").strip();
  }

  public Stream<String> numerals() {
    return Stream.of(low, high).filter(each -> !each.isEmpty());
  }

  /** Where it lies, if a point is the decimal mark wherever that is open. */
  public Type.Range span() {
    return new Type.Range(
        low.isEmpty() ? Double.NEGATIVE_INFINITY : Numbers.read(low).under(Numbers.Mark.POINT),
        high.isEmpty() ? Double.POSITIVE_INFINITY : Numbers.read(high).under(Numbers.Mark.POINT));
  }

  /** With a ledger's signs in front, and 5 ft 10 in as inches alone. */
  private static String plain(String cell) {
    Matcher ledger = LEDGER.matcher(cell);
    Matcher compound = COMPOUND.matcher(cell.replace("''", "\""));
    if (ledger.matches()) {
      return "-" + requireNonNullElse(ledger.group(1), ledger.group(2));
    } else if (compound.matches()) {
      String unit = compound.group(4);
      return Units.conversion(compound.group(2), unit)
          .filter(
              into ->
                  into.applyAsDouble(0) == 0
                      && into.applyAsDouble(1) > Double.parseDouble(compound.group(3)))
          .map(
              into ->
                  Numbers.unambiguous(
                          into.applyAsDouble(Double.parseDouble(compound.group(1)))
                              + Double.parseDouble(compound.group(3)))
                      + " "
                      + unit)
          .orElse(cell);
    }
    return withPlainFractions(cell.replaceFirst("(?<=\\d) ?(min|s|h)(-1|⁻¹)$", " /$1"));
  }

  private static String withPlainFractions(String cell) {
    return VULGAR
        .matcher(cell)
        .replaceAll(
            sign ->
                (sign.group(1).isEmpty() ? "" : sign.group(1) + " ")
                    + Normalizer.normalize(sign.group(2), Normalizer.Form.NFKC));
  }

  /** Only a proper fraction is one: 120/8 is two readings. */
  private static String fraction(Matcher parts) {
    double share =
        Double.parseDouble(parts.group("share")) / Double.parseDouble(parts.group("parts"));
    return share < 1
        ? Numbers.unambiguous(
            share + Double.parseDouble(requireNonNullElse(parts.group("whole"), "0")))
        : "";
  }
}
