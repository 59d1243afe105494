package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import dev.precedent.model.vocabulary.TypeName;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the keys of an attribute that make its {@link Checks}. */
public final class ChecksParser {
  private static final Pattern OPEN_END = Pattern.compile("(?i)[+-]?\\.?inf(inity)?");

  private ChecksParser() {}

  static Checks parse(Yaml entry, Attribute attribute, boolean inProblem) {
    Type type = attribute.type();
    Checks checks =
        new Checks(
            entry.find("required").map(Yaml::truth).orElse(false),
            type instanceof Type.Ordered
                ? entry.find("valid").map(given -> valid(given, attribute)).orElse(null)
                : null,
            entry.find("step").map(Yaml::positive).orElse(0.0),
            entry.find("inferred").map(Yaml::truth).orElse(false),
            entry
                .find("missing")
                .map(
                    given ->
                        (given.isList() ? given.items() : List.of(given))
                            .stream().map(Yaml::number).toList())
                .orElse(List.of()),
            entry.find("ticked").map(Yaml::truth).orElse(false));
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

  /** Where a point of an ordered attribute lies. */
  public static double position(Yaml end, Attribute attribute) {
    Type.Ordered line = (Type.Ordered) attribute.type();
    if (line.name() == TypeName.NUMBER && !Double.isNaN(Numbers.read(end.text()).point())) {
      return end.number();
    }
    CellText cell = new CellText(attribute, end.text(), Conventions.PLAIN, () -> Value.UNKNOWN);
    return end.at("", () -> line.position(line.point(Kind.of(line).read(cell))));
  }

  private static Type.Range valid(Yaml given, Attribute attribute) {
    List<Yaml> ends = given.items();
    if (ends.size() == 2) {
      double low =
          isOpen(ends.get(0)) ? Double.NEGATIVE_INFINITY : position(ends.get(0), attribute);
      double high =
          isOpen(ends.get(1)) ? Double.POSITIVE_INFINITY : position(ends.get(1), attribute);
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
