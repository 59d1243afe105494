package dev.precedent.model.codecs;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Limits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's header, taken apart.
 *
 * @param name what it measures
 * @param unit in what; empty if it does not say
 */
public record UnitHeader(String name, String unit) {
  private static final Pattern BRACKETED =
      Pattern.compile("(.*\\S)\\s*(?:\\[([^\\[\\]]+)]|\\(([^()]+)\\))");
  private static final Pattern TRAILING =
      Pattern.compile("(.*?\\p{L}{2}\\d*)(?: in |, | / |[ _])([^\\s_]{2,12}|%)");

  /** Its brackets hold a statistic, a side or an element's symbol. */
  private static final Pattern NO_UNIT =
      Pattern.compile(
          "(?i).*\\((max|mean|avg|sd|total|left|right)\\)|.*(temp\\w*|pressure|speed|voltage|current|flow|level|price|size)"
              + " ?\\(min\\)|(potassium|kalium|sodium|natrium|calcium|magnesium|chloride|iron|carbon|nitrogen|sulfur)"
              + " ?\\((?-i:\\p{Lu}\\p{Ll}?)\\+*\\)");

  /** As a header's last word, these are more often something else. */
  private static final Pattern AMBIGUOUS =
      Pattern.compile(
          "(?i)min|in|mi|mo|hr|ps|pa|cal|cc|cp|ft|ms|sec|second|days?|years?|months?|weeks?|hour|minute|yr|bar|foot|feet|amp|ie|eq|ma|mu|ku|ka|ah|hp|ng|pg|dm|dl|cl|fl|hl|us|um|uu|ua|uv|nm|mv|gal|\\p{L}-?\\d|\\w+\\..*");

  /** Reads {@code Torque [Nm]}, {@code Age (years)}, {@code Head in m} and {@code weight_kg}. */
  public static UnitHeader of(String header) {
    Matcher bracketed = BRACKETED.matcher(header);
    if (header.length() > Limits.LABEL_CHARS || NO_UNIT.matcher(header).matches()) {
      return new UnitHeader(header, "");
    } else if (bracketed.matches()) {
      return new UnitHeader(
          bracketed.group(1),
          requireNonNullElse(bracketed.group(2), bracketed.group(3))
              .strip()
              .replaceFirst("^in (?=\\S)", ""));
    }
    int in = header.lastIndexOf(" in ");
    if (in > 0 && Units.isKnown(header.substring(in + 4))) {
      return new UnitHeader(header.substring(0, in), header.substring(in + 4));
    }
    Matcher trailing = TRAILING.matcher(header);
    return trailing.matches()
            && !AMBIGUOUS.matcher(trailing.group(2)).matches()
            && Units.isKnown(trailing.group(2))
        ? new UnitHeader(trailing.group(1), trailing.group(2))
        : new UnitHeader(header, "");
  }
}
