package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.knowledge.kinds.NumberKind;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.codecs.Ticks;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spells a cell as its column's code needs it, however the spreadsheet saved it. */
final class CellSpelling {
  private static final Pattern INDEXED = Pattern.compile("\\$(\\d+)");
  private static final Pattern NUMBER = Pattern.compile("(-?)0*(\\d+)(?:([.,])(\\d+))?");

  private final Vocabulary vocabulary;
  private final boolean decimalComma;

  /** A file that commas do not separate may have been saved where they mark decimals. */
  CellSpelling(Vocabulary vocabulary, boolean decimalComma) {
    this.vocabulary = vocabulary;
    this.decimalComma = decimalComma;
  }

  /**
   * Where a column's code is whole without a value, its cell only marks the rows that it holds for.
   * Empty for any other column.
   *
   * @throws InputException if the cell would do the opposite of what it says, or could never match
   */
  Optional<String> asMark(String cell, String code, boolean condition) {
    String masked = CodeOutline.mask(code).strip();
    boolean parameter = code.contains("$param") || INDEXED.matcher(code).find();
    boolean whole =
        masked.matches("(?s)(\\$\\w+\\s*:\\s*|not\\s+|exists\\s+)?(\\p{Lu}\\w*|eval)\\s*\\(.*\\)");
    boolean test = condition && !whole && masked.matches("(?s).*[<>=]\\s*[^<>=\\s].*");
    Optional<Boolean> said = cell.matches("[-–]") ? Optional.of(false) : Ticks.truth(cell);
    if (condition
        && (parameter || !(test || whole))
        && cell.matches("[-–*]")
        && vocabulary.names().stream().noneMatch(name -> vocabulary.listed(name).contains(cell))) {
      throw new InputException(
          Spelling.quote(cell)
              + " would be compared as a text. For any value, leave the cell empty.");
    } else if (parameter || (condition && !test && !whole)) {
      return Optional.empty();
    } else if (said.equals(Optional.of(false))
        && (!test || cell.matches("[-–]") || masked.matches("(?s).*(,|&&|\\|\\|).*"))) {
      throw new InputException(
          Spelling.quote(cell)
              + " would count as a mark, since its column takes no value. Leave the cell empty.");
    } else if (test && said.isEmpty()) {
      throw new InputException(
          Spelling.quote(cell)
              + " is not used, since its column's code has no $param. Put that in the code, or mark"
              + " the row with x.");
    }
    return Optional.of(test ? said.orElseThrow().toString() : cell);
  }

  /**
   * Gives the text to put in the code.
   *
   * @throws InputException if the cell could mean two things
   */
  String asCode(String cell, String code, String label) {
    String text = withUnit(cell, CodeOutline.mask(code), UnitHeader.of(label).unit());
    int wanted =
        INDEXED
            .matcher(code)
            .results()
            .mapToInt(found -> Integer.parseInt(found.group(1)))
            .max()
            .orElse(0);
    if (wanted > 0) {
      int given = CodeOutline.mask(text).split(",", -1).length;
      if (given != wanted) {
        throw new InputException(
            "%s holds %d values, where its column takes %d. Separate them with commas, and write decimals with a point."
                .formatted(Spelling.quote(text), given, wanted));
      }
      return text;
    }
    String masked = CodeOutline.mask(code);
    Optional<Attribute> moment =
        Stream.concat(vocabulary.problem().stream(), vocabulary.solution().stream())
            .filter(
                each ->
                    each.type() instanceof Type.Moment
                        && masked.contains("$param")
                        && takesParameter(each.name(), masked)
                        && text.matches("\\d.*"))
            .findFirst();
    if (moment.isPresent()) {
      Type type = moment.get().type();
      // Without quotes, which Drools would escape.
      return "%s.of( %s )"
          .formatted(
              Kind.of(type).appearance().javaType().getSimpleName(),
              Pattern.compile("[-T:]")
                  .splitAsStream(type.point(new Value.Symbol(text)).toString())
                  .map(part -> part.replaceAll("^0+(?=\\d)|\\..*", ""))
                  .collect(joining(", ")));
    }
    boolean setsNumber =
        names(
            code,
            Attribute::isNumber,
            name -> "set" + Names.capitalized(name) + "\\s*\\(\\s*\\$param\\s*\\)");
    boolean computes =
        masked.matches("(?s).*[-+*/<>=]\\s*\\$param.*|.*\\$param\\s*[-+*/<>=].*")
            || (!code.contains("$param") && names(code, Attribute::isNumber, Pattern::quote));
    if (names(code, each -> each.type() instanceof Type.Bool, name -> "(?i:(set)?" + name + ")")
        && !code.contains("\"")) {
      return Spelling.truth(text).map(String::valueOf).orElse(text);
    } else if ((setsNumber || computes) && NUMBER.matcher(text).matches()) {
      return number(text, setsNumber, decimalComma);
    } else if (masked.contains("$param") || !code.contains("$param")) {
      Optional<Double> measured = measured(text, masked);
      if (measured.isPresent()) {
        return number(
            Numbers.exact(measured.get()),
            setsNumber || !masked.matches("(?s).*[<>=]\\s*\\$param.*"),
            false);
      }
    }
    // Drools escapes a text's quotes, but not its backslashes.
    return masked.contains("$param") || code.contains("matches")
        ? text
        : text.replace("\\", "\\\\");
  }

  /**
   * A cell such as 80%, 101.3 °F or 1,200.5, read as a cell of the cases would be where its column
   * has an attribute.
   */
  private Optional<Double> measured(String text, String code) {
    Optional<Attribute> attribute =
        attributeOf(code).filter(each -> !isAdded(each.name(), code) || isAmount(each, text));
    Optional<NumberText> written = NumberText.of(text).filter(NumberText::isPoint);
    Conventions marks =
        decimalComma && text.contains(",")
            ? Conventions.marked(Numbers.Mark.COMMA)
            : Conventions.PLAIN;
    if (attribute.isPresent()
        && (written.isPresent() || text.matches("\\d+:\\d\\d(:\\d\\d)?|\\d+ ?h \\d+ ?min"))) {
      Attribute number = attribute.get();
      Value value =
          Kind.of(number.type()).read(new CellText(number, text, marks, () -> Value.UNKNOWN));
      return Optional.of(((Value.Real) value).value());
    } else if (written
            .filter(
                each ->
                    !each.unit().equals("%") && Units.isKnown(each.unit()) && text.contains(" "))
            .isPresent()
        && code.contains("$param")) {
      throw new InputException(
          Spelling.quote(text)
              + " has a unit, and its column does not show what to convert that to. Write the"
              + " number that the code needs.");
    } else if (written.filter(each -> each.suffix().equals("%")).isEmpty()) {
      return Optional.empty();
    } else if (code.matches("(?s).*\\b(100|0\\.01)\\b.*")
        || (names(code, Attribute::isNumber, name -> "(?i:(get)?" + name + ")")
            && !code.matches(
                "(?s).*(\\*\\s*\\(?\\s*(1\\s*[-+]\\s*)?\\$param|\\$param\\s*\\*).*"))) {
      throw new InputException(
          Spelling.quote(text)
              + " could be a count of percent or a fraction here. Write it as a plain number.");
    }
    // A factor, or a limit on a confidence or a similarity.
    Attribute factor = new Attribute("", new Type.Numeric(new Type.Range(0, 1)));
    return Optional.of(NumberKind.number(factor, text, marks));
  }

  /** A bare number under a label such as "Temp above (°F)" is in that unit. */
  private String withUnit(String cell, String code, String unit) {
    return NUMBER.matcher(cell).matches()
            && !unit.isEmpty()
            && attributeOf(code)
                .filter(
                    each ->
                        Units.conversion(unit, each.measuredIn()).isPresent()
                            && !Units.areSame(unit, each.measuredIn())
                            && (!isAdded(each.name(), code) || isAmount(each, cell + " " + unit)))
                .isPresent()
        ? cell + " " + unit
        : cell;
  }

  private Optional<Attribute> attributeOf(String code) {
    return Stream.concat(vocabulary.problem().stream(), vocabulary.solution().stream())
        .filter(
            each ->
                each.isNumber()
                    && (takesParameter(each.name(), code) || isAdded(each.name(), code)))
        .findFirst();
  }

  private static boolean isAdded(String name, String code) {
    return Pattern.compile(
            "get" + Names.capitalized(name) + "\\(\\s*\\)\\s*[-+]\\s*\\$param(?!\\s*[*/])")
        .matcher(code)
        .find();
  }

  /**
   * Whether a cell can be added to an attribute. A percentage may be one of it, and degrees have a
   * zero of their own.
   */
  private static boolean isAmount(Attribute attribute, String text) {
    return NumberText.of(text)
        .map(NumberText::unit)
        .filter(unit -> !unit.equals("%"))
        .flatMap(unit -> Units.conversion(unit, attribute.measuredIn()))
        .filter(into -> into.applyAsDouble(0) == 0)
        .isPresent();
  }

  /** Whether code compares an attribute with its cell, or sets it to that. */
  private static boolean takesParameter(String name, String code) {
    String read =
        "(?<![\\p{L}\\d_])(?:%s|get%s\\(\\s*\\))".formatted(name, Names.capitalized(name));
    return Pattern.compile(
            "%1$s\\s*(?:[<>=!]=?\\s*\\$param(?!\\s*[*/])|[<>=!]*\\s*$(?<!\\$param.{0,200}))|^\\s*\\$param\\s*[<>=!]=?\\s*%1$s(?![\\p{L}\\d_])|set%2$s\\s*\\(\\s*\\$param\\s*\\)"
                .formatted(read, Names.capitalized(name)))
        .matcher(code)
        .find();
  }

  /** Whether a cell reads as a value of its column, and so as no label. */
  boolean isValue(String text, String code) {
    return vocabulary.names().stream()
        .filter(name -> CodeOutline.word(name).matcher(code).find())
        .anyMatch(
            name ->
                vocabulary.listed(name).contains(text)
                    || (vocabulary.require(name).isNumber() && NUMBER.matcher(text).matches()));
  }

  /** Java would read a leading zero as octal, and a setter takes no whole number. */
  private static String number(String text, boolean decimal, boolean decimalComma) {
    Matcher parts = NUMBER.matcher(text);
    if (!parts.matches()) {
      return text;
    } else if (parts.group(3) == null) {
      return parts.group(1) + parts.group(2) + (decimal || parts.group(2).length() > 9 ? ".0" : "");
    } else if (parts.group(3).equals(decimalComma ? "." : ",")
        && text.matches("-?[1-9]\\d{0,2}.\\d{3}")) {
      throw new InputException(
          Spelling.quote(text)
              + " could be thousands or decimals. Write it without a separator of thousands, or add"
              + " a 0 to its decimals.");
    }
    return parts.group(1) + parts.group(2) + "." + parts.group(4);
  }

  private boolean names(String code, Predicate<Attribute> kind, UnaryOperator<String> pattern) {
    return Stream.concat(vocabulary.problem().stream(), vocabulary.solution().stream())
        .filter(
            each ->
                kind.test(each)
                    && code.toLowerCase(Locale.ROOT).contains(each.name().toLowerCase(Locale.ROOT)))
        .anyMatch(
            each ->
                Pattern.compile(
                        "(?<![\\p{L}\\d_$])" + pattern.apply(each.name()) + "(?![\\p{L}\\d_])")
                    .matcher(code)
                    .find());
  }
}
