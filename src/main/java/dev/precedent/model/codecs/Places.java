package dev.precedent.model.codecs;

import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a point on the Earth: latitude then longitude, in degrees, with signs or N, S, E and W. */
public final class Places {
  private static final String ANGLE =
      "([+-]?\\d{1,3}(?:[.,]\\d+)?)\\s*°?(?:\\s*(\\d{1,2}(?:\\.\\d+)?)['′](?:\\s*(\\d{1,2}(?:\\.\\d+)?)[\"″])?)?\\s*";
  private static final Pattern PLACE =
      Pattern.compile("(?i)[(\\[]?" + ANGLE + "([NS])?\\s*[,; ]\\s*" + ANGLE + "([EW])?[)\\]]?");
  private static final int LONGEST = 100;

  private Places() {}

  public static Value.Place read(String text) {
    Matcher place = PLACE.matcher(text);
    // Without a space or a point, 48,1,11 and 48,1 are anyone's guess.
    if (text.length() > LONGEST || !place.matches() || text.matches("[\\d,+-]+")) {
      throw new InputException(
          Spelling.quote(text)
              + " is not a place. Write latitude and longitude, such as 48.14, 11.58.");
    }
    return new Value.Place(degrees(place, 1), degrees(place, 5));
  }

  private static double degrees(Matcher place, int first) {
    double size =
        Math.abs(number(place.group(first)))
            + number(place.group(first + 1)) / 60
            + number(place.group(first + 2)) / 3600;
    return place.group(first).startsWith("-")
            || String.valueOf(place.group(first + 3)).matches("[SWsw]")
        ? -size
        : size;
  }

  private static double number(@Nullable String text) {
    return text == null ? 0 : Double.parseDouble(text.replace(',', '.'));
  }
}
