package dev.precedent.inference.readers;

import dev.precedent.inference.Doubt;
import dev.precedent.model.Remedy;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.words.Spelling;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Digits that name something, and so keep their spelling and are never averaged. */
final class CodeReader {
  private static final Pattern CODE =
      Pattern.compile(
          "(?!.* (of|since|per|to) .*)((.* )?(lot|batch|(cost|work|profit)"
              + " cent(re|er)|(?!decode|encode)\\p{L}*codes?|id|zip|plz|postal|sku|dtc|cpt|drg|loinc|snomed|ean|upc|isbn|pn|p"
              + " n|mpn|version|firmware|icd( cm| pcs| gm)?|\\p{L}{4,}(nummer|nr))|(.*"
              + " )?(part|item|article|material|serial|model|order|account|phone|room|ward|lot|batch|product|catalog|catalogue|fault|error|alarm|drawing|tool|spare|station|line|machine|bed)"
              + " ?(no|nr|num|number|#))");

  /** These name a kind where a few numbers recur, and may else be a measurement. */
  private static final Pattern KIND =
      Pattern.compile(
          "(.* )?(type|category|species|diagnosis|dx|diag|fault|alarm|cause|reason|procedure|region|site|supplier|vendor|department|operator|part)");

  private static final Pattern AMOUNT =
      Pattern.compile(
          "(.* )?(dose|dosage|price|cost|fee|salary|power|speed|rpm|torque|volt\\w*|current|pressure|temp\\w*|weight|mass|load|size|length|width|height|depth|thickness|diameter|volume|capacity|amount|quantity|qty|count|total|rate|score|age|years?|hours|days|minutes|time|interval|life|distance|flow|frequency|limit|level|min|max)("
              + " .*)?");

  private static final int MOST = 60;
  private static final int FEW = 15;
  private static final int REPEATS = 4;
  private static final Doubt.Choice CODES = new Doubt.Choice("category", "they are codes");
  private static final Doubt.Choice AMOUNTS = new Doubt.Choice("number", "they are amounts");

  private CodeReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    if (profile.numbers == 0
        && profile.measured().size() > 1
        && profile.measured().stream().allMatch(cell -> cell.matches("[<>]?1:[1-9]\\d*"))) {
      return Optional.of(CategoryReader.read(column)); // titres and ratios
    } else if (profile.elapsed > 0
        || (!column.unit().isEmpty() && Units.isKnown(column.unit()))
        || profile.spellings().noneMatch(cell -> cell.matches("\\d[\\d.,eE/ -]*\\p{L}?"))) {
      return Optional.empty();
    }
    boolean digits =
        profile.numerals.keySet().stream().allMatch(cell -> cell.matches("\\d+(\\.\\d{1,3})?"));
    if ((column.isNamed(CODE) && (digits || !profile.fractions))
        || (digits && isNamedAsKind(column))
        || (digits && hasLetteredCodes(profile))) {
      ColumnReading codes = CategoryReader.codes(column);
      return Optional.of(
          profile.numbers > profile.texts && profile.repeatsNumbers(2)
              ? codes.noting(
                  column.header() + " holds codes, which match only when equal.",
                  new Remedy(Remedy.Action.AMOUNTS, column.header()))
              : codes);
    } else if (looksLikeNumbersByChance(profile)) {
      return Optional.of(
          CategoryReader.codes(column)
              .doubting(
                  column,
                  "Their letters may be part of a code, so they are taken as codes.",
                  CODES,
                  AMOUNTS));
    } else if (!digits
        || profile.numbers <= profile.texts
        || column.isNamed(AMOUNT)
        || MomentReader.read(column).isPresent()) {
      return Optional.empty();
    } else if (profile.leadingZeros && (!profile.fractions || profile.repeatsNumbers(REPEATS))) {
      return Optional.of(
          CategoryReader.codes(column)
              .doubting(
                  column, "Some have a leading zero, so they are taken as codes.", CODES, AMOUNTS));
    } else if (!profile.repeatsNumbers(REPEATS) || profile.numerals.size() > MOST) {
      return Optional.empty();
    }
    String few =
        "The same "
            + Spelling.count(profile.numerals.size(), "number")
            + " recur, such as "
            + profile.numerals.keySet().iterator().next();
    boolean fewAnswers = column.solution() && profile.numerals.size() <= FEW;
    if ((looksLikeCodes(profile) && (column.solution() || profile.fractions || !isRound(profile)))
        || (fewAnswers && !profile.fractions && hasOneLength(profile))) {
      return Optional.of(
          CategoryReader.codes(column)
              .doubting(column, few + ", so they are taken as codes.", CODES, AMOUNTS));
    }
    return fewAnswers
        ? Optional.of(
            NumberReader.numbers(column)
                .doubting(
                    column,
                    few + ". They are averaged, so an answer may lie between them.",
                    AMOUNTS,
                    CODES))
        : Optional.empty();
  }

  /** Whether all have as many digits before any point. */
  private static boolean hasOneLength(Profile profile) {
    return profile.numerals.keySet().stream()
            .map(cell -> cell.replaceFirst("\\..*", "").length())
            .distinct()
            .count()
        == 1;
  }

  private static boolean isNamedAsKind(FileColumn column) {
    Profile profile = column.profile();
    return column.isNamed(KIND)
        && profile.numerals.size() > 2
        && !profile.overflows()
        && profile.numbers >= 2L * profile.numerals.size()
        && (!profile.fractions
            || profile.numerals.keySet().stream().allMatch(cell -> cell.matches("\\d{3}(\\..*)?")));
  }

  /** Such as the lots 12E3 and 14E2, or the steels 304, 304L and 316L. */
  private static boolean looksLikeNumbersByChance(Profile profile) {
    List<String> lettered = profile.measured();
    return lettered.isEmpty()
        ? profile.numerals.keySet().stream().anyMatch(cell -> cell.matches("\\d\\d+E\\d+"))
            && !profile.fractions
        : profile.numbers > 0
            && !profile.fractions
            && profile.spellings().count() <= 12
            && lettered.stream().allMatch(cell -> cell.matches("\\d+[A-GI-Z]"))
            && lettered.stream()
                .anyMatch(
                    cell -> profile.numerals.containsKey(cell.substring(0, cell.length() - 1)));
  }

  /** Such as V45.81 among 250.00 and 401.9. */
  private static boolean hasLetteredCodes(Profile profile) {
    List<String> others = profile.measured();
    return others.size() > 1
        && others.stream().allMatch(cell -> cell.matches("\\p{Lu}{1,3}-?\\d\\d[\\d.]*"));
  }

  /**
   * All have the same three digits or more before any point. Whole ones are no years, and no
   * unbroken run of a measurement; others have decimals of several lengths, and yet some end in 0.
   */
  private static boolean looksLikeCodes(Profile profile) {
    Set<String> cells = profile.numerals.keySet();
    if (cells.size() < 2
        || !hasOneLength(profile)
        || !cells.iterator().next().matches("\\d{3}.*")) {
      return false;
    } else if (profile.fractions) {
      return cells.stream().anyMatch(cell -> cell.matches(".*\\.\\d+0"))
          && cells.stream().anyMatch(cell -> cell.matches("\\d+(\\.\\d)?"));
    }
    DoubleSummaryStatistics numbers =
        cells.stream().mapToDouble(Double::parseDouble).summaryStatistics();
    boolean years = numbers.getMin() >= 1900 && numbers.getMax() <= 2100;
    return !years
        && (numbers.getMin() >= 1000 || numbers.getMax() - numbers.getMin() > 4 * cells.size());
  }

  /** Whether they are settings, such as 1500 and 3000. */
  private static boolean isRound(Profile profile) {
    return profile.numerals.keySet().stream()
        .mapToDouble(Double::parseDouble)
        .allMatch(number -> number < 1000 || number % 50 == 0);
  }
}
