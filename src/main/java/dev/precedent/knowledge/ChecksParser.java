package dev.precedent.knowledge;

import dev.precedent.model.Checks;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import java.util.List;
import java.util.regex.Pattern;

/** Reads an attribute's {@code required}, {@code valid}, {@code step} and {@code inferred}. */
final class ChecksParser {
  private static final Pattern OPEN_END = Pattern.compile("(?i)[+-]?\\.?inf(inity)?");

  private ChecksParser() {}

  static Checks parse(Yaml entry, Type type, boolean inProblem) {
    Checks checks =
        new Checks(
            entry.find("required").map(Yaml::truth).orElse(false),
            type instanceof Type.Ordered line
                ? entry.find("valid").map(given -> valid(given, line)).orElse(null)
                : null,
            entry.find("step").map(Yaml::positive).orElse(0.0),
            entry.find("inferred").map(Yaml::truth).orElse(false));
    Type.Range valid = checks.valid();
    if (entry.find("formula").isPresent() && !checks.equals(Checks.NONE)) {
      throw entry.fault(
          "nobody gives a virtual attribute. Put required and valid on those that its formula"
              + " reads.");
    } else if (checks.step() > 0 && !(type instanceof Type.Numeric)) {
      throw entry.fault("only a number takes a step.");
    } else if (checks.inferred() && !(inProblem && type instanceof Type.Category)) {
      throw entry.fault("only a category of the problem can be inferred.");
    } else if (valid != null && !checks.allows(checks.stepped(valid.clamp(0)))) {
      throw entry.fault("no multiple of the step is valid.");
    }
    return checks;
  }

  /** Where a number, a date or a time lies. */
  static double position(Yaml end, Type.Ordered line) {
    if (line instanceof Type.Numeric) {
      return end.number();
    }
    Value text = new Value.Symbol(end.text());
    return end.at("", () -> line.position(line.point(text)));
  }

  private static Type.Range valid(Yaml given, Type.Ordered line) {
    List<Yaml> ends = given.items();
    if (ends.size() == 2) {
      double low = isOpen(ends.get(0)) ? Double.NEGATIVE_INFINITY : position(ends.get(0), line);
      double high = isOpen(ends.get(1)) ? Double.POSITIVE_INFINITY : position(ends.get(1), line);
      if (low <= high) {
        return new Type.Range(low, high);
      }
    }
    throw given.fault("valid is [low, high], with the lower first. For an open end, write null.");
  }

  private static boolean isOpen(Yaml end) {
    return end.isNull() || OPEN_END.matcher(end.text()).matches();
  }
}
